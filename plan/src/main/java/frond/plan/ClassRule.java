package frond.plan;

import frond.plan.request.ClassScheme;

/**
 * Which class of buffer a packet takes, as a rule that each switch can apply alone: (port in, port
 * out, class here) gives the class at the next node.
 */
public sealed interface ClassRule
    permits ClassRule.Single, ClassRule.Hops, ClassRule.Structured, ClassRule.Destination, Turns {
  /** The port in of a packet at its source. */
  int SOURCE = -1;

  /** The scheme that makes rules of this kind. */
  ClassScheme scheme();

  /** How many classes the rule uses; they count from 0. */
  int count();

  /** The class that a packet for this label has at its source. */
  default int first(int destinationLabel) {
    return 0;
  }

  /** The class at the far end of {@code portOut}, for a packet that is in class {@code current}. */
  default int next(int node, int portIn, int portOut, int current) {
    return current;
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
    public int next(int node, int portIn, int portOut, int current) {
      return Math.min(current + 1, count - 1);
    }
  }

  /** The structured buffer pool: after k hops, any of the levels 0 to k. */
  record Structured(int count) implements ClassRule {
    @Override
    public ClassScheme scheme() {
      return ClassScheme.STRUCTURED;
    }

    @Override
    public int next(int node, int portIn, int portOut, int current) {
      return Math.min(current + 1, count - 1);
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
    public int first(int destinationLabel) {
      return destinationLabel;
    }
  }
}
