package frond.protocols.check;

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
    BUDGET
  }
}
