package frond.topologies.generate;

import frond.topologies.model.Link;
import frond.topologies.model.Node;
import frond.topologies.model.Topology;
import frond.topologies.support.BadInputException;
import frond.topologies.text.Limits;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;

/** The links of a network that is being generated, whose size is checked before any is made. */
final class Wiring {
  private static final int BYTES_A_NODE = 130;
  private static final int BYTES_A_LINK = 130;

  private final String spec;
  private final List<Link> links = new ArrayList<>();
  private int nodeCount;
  private int edgeSwitches;
  private long hostsEach;

  Wiring(String spec) {
    this.spec = spec;
  }

  void require(boolean holds, String otherwise) {
    if (!holds) {
      throw BadInputException.in(spec, otherwise);
    }
  }

  /** Announces the size, in doubles so that no product overflows, and returns the node count. */
  int reserve(double nodes, double linkCount) {
    require(
        nodes <= Limits.NODES && linkCount <= Limits.LINKS,
        String.format(
            Locale.ROOT,
            "too large; the limit is %,d nodes and %,d links",
            Limits.NODES,
            Limits.LINKS));
    long memory = Runtime.getRuntime().maxMemory();
    require(
        nodes * BYTES_A_NODE + linkCount * BYTES_A_LINK <= memory,
        "too large for the %d MiB that Java may use; raise it, as in FROND_JAVA_OPTS=-Xmx16g"
            .formatted(memory >> 20));
    nodeCount = (int) nodes;
    return nodeCount;
  }

  /** The same for switches of which the first {@code edge} get hosts; returns their count. */
  int reserve(double switches, double linkCount, double edge, long hosts) {
    reserve(switches + edge * hosts, linkCount + edge * hosts);
    edgeSwitches = (int) edge;
    hostsEach = hosts;
    return reserve(switches, linkCount);
  }

  void link(int a, int b) {
    links.add(Link.between(a, b));
  }

  Topology build() {
    List<Node> nodes =
        IntStream.range(0, nodeCount).mapToObj(n -> Node.ofSwitch(Integer.toString(n))).toList();
    Topology switches = new Topology(spec, nodes, links);
    return hostsEach == 0 ? switches : Hosts.attach(switches, edgeSwitches, hostsEach);
  }
}
