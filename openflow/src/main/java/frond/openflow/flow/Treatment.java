package frond.openflow.flow;

import frond.openflow.net.PortNumber;
import java.util.List;
import java.util.OptionalInt;
import java.util.stream.Stream;

/**
 * What a rule does with the packets that it matches: OpenFlow's instructions, in the order in which
 * they take effect.
 *
 * @param immediate applied at once, in order
 * @param clearsDeferred whether it forgets the actions that earlier tables deferred
 * @param deferred applied when the packet leaves its last table
 * @param nextTable the later table at which the packet goes on
 */
public record Treatment(
    List<Action> immediate,
    boolean clearsDeferred,
    List<Action> deferred,
    Metadata metadata,
    OptionalInt nextTable) {
  /** So that a rule always fits in one message. */
  public static final int MAX_ACTIONS = 4000;

  public static final Treatment DROP = of();

  /** Bits that are written for later tables to match. */
  public record Metadata(long value, long mask) {
    public static final Metadata NONE = new Metadata(0, 0);

    public long writtenOver(long old) {
      return (old & ~mask) | (value & mask);
    }
  }

  public Treatment {
    if (immediate.size() + deferred.size() > MAX_ACTIONS) {
      throw new IllegalArgumentException("a rule may have at most " + MAX_ACTIONS + " actions");
    }
    immediate = List.copyOf(immediate);
    deferred = List.copyOf(deferred);
  }

  public static Treatment of(Action... immediate) {
    return of(List.of(immediate));
  }

  public static Treatment of(List<Action> immediate) {
    return new Treatment(immediate, false, List.of(), Metadata.NONE, OptionalInt.empty());
  }

  public static Treatment output(PortNumber port) {
    return of(new Action.Output(port));
  }

  public Treatment deferring(Action action) {
    return new Treatment(immediate, clearsDeferred, List.of(action), metadata, nextTable);
  }

  public Treatment writingMetadata(long value) {
    return writingMetadata(value, -1);
  }

  public Treatment writingMetadata(long value, long mask) {
    return new Treatment(immediate, clearsDeferred, deferred, new Metadata(value, mask), nextTable);
  }

  public Treatment thenTable(int table) {
    return new Treatment(immediate, clearsDeferred, deferred, metadata, OptionalInt.of(table));
  }

  /** The immediate actions, then the deferred. */
  public Stream<Action> actions() {
    return Stream.concat(immediate.stream(), deferred.stream());
  }

  /** The ports that it sends to, at once or in the end. */
  public List<PortNumber> outputs() {
    return Action.outputs(actions()).toList();
  }

  /** The groups that it sends to, at once or in the end. */
  public List<Long> groups() {
    return Action.groups(actions()).toList();
  }
}
