package frond.plan;

import frond.plan.request.ClassScheme;
import frond.topologies.support.Spelling;

/**
 * How packets are tagged, and which lane (class of buffers) they take, as a rule that each switch
 * can apply alone. Unless a rule says otherwise, a packet's lane is its tag. Those who follow a
 * plan read its rule through a {@link Forwarder}.
 */
public interface ClassRule {
  /** In place of a lane: the node drops the packet. */
  int NO_LANE = -1;

  /** The scheme that makes rules of this kind. */
  ClassScheme scheme();

  /** What files and reports call rules of this kind. */
  default String name() {
    return Spelling.of(scheme());
  }

  /** How many lanes the rule uses; they count from 0. */
  int count();

  /** How many tags it uses; they count from 0. */
  default int tagCount() {
    return count();
  }

  /** The tag of a new packet for this label. */
  default int firstTag(int source, int label) {
    return 0;
  }

  /** Whether {@link #firstTag} is ever other than 0. */
  default boolean firstTagVaries() {
    return false;
  }

  /** The lane of a new packet with this tag, while it is at its source. */
  default int firstLane(int source, int tag) {
    return Math.min(tag, count() - 1);
  }

  /** The tag with which a packet leaves; {@code portIn} may be {@link Forwarder#SOURCE}. */
  default int nextTag(int node, int portIn, int portOut, int tag) {
    return tag;
  }

  /** The lane at the far end of {@code portOut}, for a packet that leaves with this tag. */
  default int lane(int node, int portIn, int portOut, int tag) {
    return tag;
  }

  /** Whether {@link #lane} is ever {@link #NO_LANE}. */
  default boolean drops() {
    return false;
  }

  /** Whether a packet may also take a buffer of any class below its own, keeping its own class. */
  default boolean allowsLowerClasses() {
    return false;
  }

  /** One class, and so no protection. */
  record Single() implements ClassRule {
    @Override
    public ClassScheme scheme() {
      return ClassScheme.NONE;
    }

    @Override
    public int count() {
      return 1;
    }
  }

  /** After k hops, class k exactly. A packet that outruns the classes stays in the last. */
  record Hops(int count) implements ClassRule {
    @Override
    public ClassScheme scheme() {
      return ClassScheme.HOPS;
    }

    @Override
    public int nextTag(int node, int portIn, int portOut, int tag) {
      return Math.min(tag + 1, count - 1);
    }
  }

  /** The structured buffer pool: after k hops, any of the levels 0 to k. */
  record Structured(int count) implements ClassRule {
    @Override
    public ClassScheme scheme() {
      return ClassScheme.STRUCTURED;
    }

    @Override
    public int nextTag(int node, int portIn, int portOut, int tag) {
      return Math.min(tag + 1, count - 1);
    }

    @Override
    public boolean allowsLowerClasses() {
      return true;
    }
  }

  /** A class for each destination: its label. */
  record Destination(int count) implements ClassRule {
    @Override
    public ClassScheme scheme() {
      return ClassScheme.DESTINATION;
    }

    @Override
    public int firstTag(int source, int label) {
      return label;
    }

    @Override
    public boolean firstTagVaries() {
      return true;
    }
  }
}
