package frond.protocols.runtime;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonSetter;
import com.fasterxml.jackson.annotation.Nulls;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * One step of a recorded run.
 *
 * @param node where it happened; for a lost message, where it was going
 * @param peer the node beyond the port, for a message or news of a port
 * @param port the port of {@code node} by which that came in
 * @param message the message or the alarm, as text
 * @param cause the index of the step that sent the message
 * @param sentAt the time of that step
 * @param group all the nodes that an incident befalls
 * @param notes what the process had to say
 * @param explanation in a run that is explained, the process's reasons and its notes, in order
 * @param variables in such a run, the process's {@link Variables} after the step
 */
@JsonInclude(JsonInclude.Include.NON_NULL)
public record Step(
    long time,
    Kind kind,
    String node,
    @Nullable String peer,
    @Nullable Integer port,
    @Nullable String message,
    @Nullable Integer cause,
    @Nullable Long sentAt,
    List<String> group,
    List<Send> sends,
    List<String> notes,
    @JsonInclude(JsonInclude.Include.NON_EMPTY) @JsonSetter(nulls = Nulls.AS_EMPTY)
        List<String> explanation,
    @JsonInclude(JsonInclude.Include.NON_EMPTY) @JsonSetter(nulls = Nulls.AS_EMPTY)
        Map<String, String> variables) {
  /** A message sent in a step. */
  public record Send(String to, String message) {}

  public Step {
    Objects.requireNonNull(kind);
    Objects.requireNonNull(node);
    group = List.copyOf(group);
    sends = List.copyOf(sends);
    notes = List.copyOf(notes);
    explanation = List.copyOf(explanation);
    variables =
        variables.isEmpty()
            ? Map.of()
            : Collections.unmodifiableMap(new LinkedHashMap<>(variables));
  }

  /** A step in which the process has done nothing yet. */
  static Step of(
      long time,
      Kind kind,
      String node,
      @Nullable String peer,
      @Nullable Integer port,
      @Nullable String message,
      @Nullable Integer cause,
      @Nullable Long sentAt,
      List<String> group) {
    return new Step(
        time, kind, node, peer, port, message, cause, sentAt, group, List.of(), List.of(),
        List.of(), Map.of());
  }

  /** The same step with another outcome, such as the loss of its message. */
  public Step as(Kind other) {
    return of(time, other, node, peer, port, message, cause, sentAt, group);
  }

  Step withEffects(List<Send> sent, List<String> said) {
    return new Step(
        time, kind, node, peer, port, message, cause, sentAt, group, sent, said, List.of(),
        Map.of());
  }

  /** The step as a trace stores it: a replay makes the explanation anew. */
  public Step unexplained() {
    return withEffects(sends, notes);
  }

  Step withExplanation(List<String> lines, Map<String, String> values) {
    return new Step(
        time, kind, node, peer, port, message, cause, sentAt, group, sends, notes, lines, values);
  }
}
