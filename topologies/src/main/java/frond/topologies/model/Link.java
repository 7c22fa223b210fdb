package frond.topologies.model;

import org.jspecify.annotations.Nullable;

/**
 * A cable between two different nodes. It takes one port at each end.
 *
 * @param forward the direction from {@code a} to {@code b}
 * @param backward the other direction, or null for a one-way link
 */
public record Link(End a, End b, Arc forward, @Nullable Arc backward) {
  /** A node's number, and the port's own name where the source gives one. */
  public record End(int node, @Nullable String portName) {}

  public Link {
    if (a.node() == b.node()) {
      throw new IllegalArgumentException("a link from node " + a.node() + " to itself");
    }
  }

  public static Link between(int a, int b) {
    return between(a, b, Arc.PLAIN, Arc.PLAIN);
  }

  public static Link between(int a, int b, Arc forward, @Nullable Arc backward) {
    return new Link(new End(a, null), new End(b, null), forward, backward);
  }
}
