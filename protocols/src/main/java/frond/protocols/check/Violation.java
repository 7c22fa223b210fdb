package frond.protocols.check;

import com.fasterxml.jackson.annotation.JsonValue;
import frond.topologies.support.Spelling;

/**
 * A property that failed.
 *
 * @param evidence what the observer adds, or an empty text
 */
public record Violation(String property, Type type, String evidence) {
  /** When it was judged. */
  public enum Type {
    /** After a step. */
    SAFETY,
    /** When the run had ended. */
    LIVENESS,
    /** The run did not end: it was stopped at its budget. */
    BUDGET;

    /** The name in JSON. */
    @JsonValue
    public String text() {
      return Spelling.of(this);
    }
  }
}
