package frond.openflow.flow;

import frond.openflow.net.PortNumber;
import java.util.List;
import java.util.OptionalInt;
import java.util.OptionalLong;
import java.util.stream.Stream;

/**
 * What a rule does with the packets that it matches.
 *
 * @param immediate applied at once, in order
 * @param deferred applied when the packet leaves its last table
 * @param metadata a value for later tables to match
 * @param nextTable the later table at which the packet goes on
 */
public record Treatment(
    List<Action> immediate, List<Action> deferred, OptionalLong metadata, OptionalInt nextTable) {
  public static final Treatment DROP = of();

  public Treatment {
    immediate = List.copyOf(immediate);
    deferred = List.copyOf(deferred);
  }

  public static Treatment of(Action... immediate) {
    return new Treatment(List.of(immediate), List.of(), OptionalLong.empty(), OptionalInt.empty());
  }

  public static Treatment output(PortNumber port) {
    return of(new Action.Output(port));
  }

  public Treatment deferring(Action action) {
    return new Treatment(immediate, List.of(action), metadata, nextTable);
  }

  public Treatment writingMetadata(long value) {
    return new Treatment(immediate, deferred, OptionalLong.of(value), nextTable);
  }

  public Treatment thenTable(int table) {
    return new Treatment(immediate, deferred, metadata, OptionalInt.of(table));
  }

  /** The ports that it sends to, at once or in the end. */
  public List<PortNumber> outputs() {
    return Stream.concat(immediate.stream(), deferred.stream())
        .filter(Action.Output.class::isInstance)
        .map(action -> ((Action.Output) action).port())
        .toList();
  }
}
