package frond.topologies.generate;

import java.util.Arrays;

/** The regular networks. */
final class Shapes {
  private Shapes() {}

  /** A mesh or a torus, numbered row by row. A side of 2 has one link, not two, when it wraps. */
  static void grid(Wiring wiring, long[] sides, boolean wraps) {
    wiring.require(Arrays.stream(sides).allMatch(side -> side >= 1), "a size must be at least 1");
    double nodes = Arrays.stream(sides).asDoubleStream().reduce(1, (a, b) -> a * b);
    double links =
        Arrays.stream(sides)
            .mapToDouble(side -> wraps && side > 2 ? nodes : nodes - nodes / side)
            .sum();
    int count = wiring.reserve(nodes, links);
    for (int node = 0; node < count; node++) {
      int stride = 1;
      for (int axis = sides.length - 1; axis >= 0; axis--) {
        int side = (int) sides[axis];
        int position = node / stride % side;
        if (position + 1 < side) {
          wiring.link(node, node + stride);
        } else if (wraps && side > 2) {
          wiring.link(node, node - position * stride);
        }
        stride *= side;
      }
    }
  }

  static void hypercube(Wiring wiring, long dimensions) {
    double nodes = Math.pow(2, (double) dimensions);
    int count = wiring.reserve(nodes, nodes * dimensions / 2);
    for (int node = 0; node < count; node++) {
      for (int bit = 1; bit < count; bit <<= 1) {
        if ((node & bit) == 0) {
          wiring.link(node, node | bit);
        }
      }
    }
  }

  /** A full tree, numbered level by level from the root, which is at depth 0. */
  static void tree(Wiring wiring, long depth, long fanout) {
    wiring.require(fanout >= 1, "FANOUT must be at least 1");
    double nodes =
        fanout == 1 ? depth + 1.0 : (Math.pow((double) fanout, depth + 1.0) - 1) / (fanout - 1);
    int count = wiring.reserve(nodes, nodes - 1);
    for (int node = 1; node < count; node++) {
      wiring.link((int) ((node - 1) / fanout), node);
    }
  }

  /** Al-Fares, Loukissas and Vahdat (2008): edge, aggregation and core switches, then the hosts. */
  static void fatTree(Wiring wiring, long ports, long hosts) {
    wiring.require(ports >= 2 && ports % 2 == 0, "K must be even and at least 2");
    wiring.reserve(1.25 * ports * ports, 0.5 * ports * ports * ports, 0.5 * ports * ports, hosts);
    int half = (int) ports / 2;
    int layer = 2 * half * half;
    for (int edge = 0; edge < layer; edge++) {
      for (int up = 0; up < half; up++) {
        wiring.link(edge, layer + edge / half * half + up);
      }
    }
    for (int aggregation = 0; aggregation < layer; aggregation++) {
      for (int up = 0; up < half; up++) {
        wiring.link(layer + aggregation, 2 * layer + aggregation % half * half + up);
      }
    }
  }

  /** Every leaf is joined to every spine: the leaves, then the spines, then the hosts. */
  static void leafSpine(Wiring wiring, long leaves, long spines, long hosts) {
    wiring.require(leaves >= 1 && spines >= 1, "LEAVES and SPINES must be at least 1");
    int count =
        wiring.reserve((double) leaves + spines, (double) leaves * spines, (double) leaves, hosts);
    for (int leaf = 0; leaf < leaves; leaf++) {
      for (int spine = (int) leaves; spine < count; spine++) {
        wiring.link(leaf, spine);
      }
    }
  }

  /** Kim, Dally, Scott and Abts (2008): complete groups, and one link between every two groups. */
  static void dragonfly(Wiring wiring, long routers, long globalLinks) {
    wiring.require(routers >= 1 && globalLinks >= 1, "A and H must be at least 1");
    double nodes = ((double) routers * globalLinks + 1) * routers;
    int count = wiring.reserve(nodes, nodes * (routers - 1.0 + globalLinks) / 2);
    int size = (int) routers;
    int each = (int) globalLinks;
    for (int node = 0; node < count; node++) {
      for (int other = node + 1; other % size != 0; other++) {
        wiring.link(node, other);
      }
    }
    // A group's global ports lead to the other groups in ascending order.
    for (int low = 0; low < count / size; low++) {
      for (int high = low + 1; high < count / size; high++) {
        wiring.link(low * size + (high - 1) / each, high * size + low / each);
      }
    }
  }
}
