package frond.routing.foreign.opensm;

import frond.routing.lanes.MulticastTree;
import frond.topologies.infiniband.Address;
import frond.topologies.model.Topology;
import java.io.IOException;
import java.io.Writer;
import java.util.HexFormat;
import java.util.stream.IntStream;

/**
 * The hops between switches along one spanning tree, as OpenSM's LID matrix file. OpenSM builds
 * each multicast tree from the ports with fewest hops. Here only the tree's ports lead anywhere, so
 * whatever its root and members, a group gets a part of that tree.
 */
public final class HopTables {
  private static final int NO_PATH = 0xff;

  private final Topology topology;
  private final Subnet subnet;
  private final int[] switches;
  private final int[][] branches; // by switch: its channels in the tree
  private final String[] lids; // by switch: how its lines start
  private final String[] remarks; // and end

  public HopTables(Topology topology, MulticastTree tree) {
    this.topology = topology;
    subnet = new Subnet(topology);
    switches = IntStream.range(0, topology.nodeCount()).filter(n -> !topology.isHost(n)).toArray();
    branches = new int[topology.nodeCount()][];
    lids = new String[branches.length];
    remarks = new String[branches.length];
    for (int node : switches) {
      Address address = subnet.address(node);
      branches[node] = tree.portsAt(node).map(port -> topology.channel(node, port)).toArray();
      lids[node] = "0x" + HexFormat.of().toHexDigits((short) address.lid()) + ":";
      remarks[node] = " # portguid " + Address.format(address.guid()) + "\n";
    }
  }

  /** A line has the hops by port 0, port 1 and so on, and may end early. */
  public void writeTo(Writer out) throws IOException {
    int[] hops = new int[topology.nodeCount()];
    int[] queue = new int[switches.length];
    for (int node : switches) {
      StringBuilder lines = new StringBuilder("Switch: guid ");
      lines.append(Address.format(subnet.address(node).guid())).append('\n');
      lines.append(lids[node]).append(" 00").append(remarks[node]);
      for (int branch : branches[node]) {
        String otherPorts = " ff".repeat(subnet.portNumber(branch)) + " ";
        queue[0] = branch;
        hops[topology.head(branch)] = 1;
        for (int done = 0, count = 1; done < count; done++) {
          int far = topology.head(queue[done]);
          lines.append(lids[far]).append(otherPorts);
          HexFormat.of().toHexDigits(lines, (byte) Math.min(hops[far], NO_PATH - 1));
          lines.append(remarks[far]);
          for (int onward : branches[far]) {
            if (onward != topology.reverse(queue[done])) {
              hops[topology.head(onward)] = hops[far] + 1;
              queue[count++] = onward;
            }
          }
        }
      }
      out.append(lines);
    }
  }
}
