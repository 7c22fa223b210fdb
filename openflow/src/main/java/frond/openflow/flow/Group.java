package frond.openflow.flow;

import frond.openflow.net.PortNumber;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** An entry of a switch's group table: lists of actions, and a way to choose among them. */
public record Group(long id, Type type, List<Bucket> buckets) {
  public static final long LAST_ID = 0xffff_ff00L;

  /** In a request, the id that stands for every group. */
  public static final long ALL = 0xffff_fffcL;

  /** The id of no group. */
  public static final long ANY = 0xffff_ffffL;

  /** Which buckets a packet gets. These are in the order of their numbers. */
  public enum Type {
    /** Each, as a copy. */
    ALL,
    /** A live one, by a hash of the packet's flow and the weights. */
    SELECT,
    /** The only one. */
    INDIRECT,
    /** The first that is live. */
    FAST_FAILOVER
  }

  /**
   * A bucket is live if it watches nothing, or if the port or the group that it watches is.
   *
   * @param actions an action set, so their order does not count
   */
  public record Bucket(int weight, PortNumber watchPort, long watchGroup, List<Action> actions) {
    public static final int MOST_WEIGHT = 0xffff;

    public Bucket {
      if (weight < 0 || weight > MOST_WEIGHT) {
        throw new IllegalArgumentException("the weight is " + weight + ", not 0 to " + MOST_WEIGHT);
      }
      actions = List.copyOf(actions);
    }

    public Bucket(int weight, PortNumber watchPort, List<Action> actions) {
      this(weight, watchPort, ANY, actions);
    }

    public boolean watches() {
      return !watchPort.equals(PortNumber.ANY) || watchGroup != ANY;
    }

    public Stream<PortNumber> outputs() {
      return Action.outputs(actions.stream());
    }
  }

  public Group {
    if (id < 0 || id > LAST_ID) {
      throw new IllegalArgumentException("the group id is " + id + ", not 0 to " + LAST_ID);
    }
    buckets = List.copyOf(buckets);
  }

  /** The ports that its own buckets send to. */
  public Stream<PortNumber> outputs() {
    return buckets.stream().flatMap(Bucket::outputs);
  }

  /** The groups that its buckets send to or watch. */
  public Stream<Long> chained() {
    return Stream.concat(
        Action.groups(buckets.stream().flatMap(bucket -> bucket.actions().stream())),
        buckets.stream().map(Bucket::watchGroup).filter(watched -> watched != ANY));
  }

  public Group without(Predicate<Bucket> unwanted) {
    return new Group(id, type, buckets.stream().filter(unwanted.negate()).toList());
  }
}
