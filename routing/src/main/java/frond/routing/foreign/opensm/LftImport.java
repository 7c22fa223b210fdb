package frond.routing.foreign.opensm;

import frond.plan.IntervalTable;
import frond.plan.Routes;
import frond.routing.foreign.table.DestinationTables;
import frond.topologies.infiniband.Adapters;
import frond.topologies.infiniband.Address;
import frond.topologies.model.Topology;
import frond.topologies.read.Notes;
import frond.topologies.support.BadInputException;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntList;
import it.unimi.dsi.fastutil.ints.IntLists;
import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Joins a dump of linear forwarding tables to its fabric, by GUID. */
public final class LftImport {
  /**
   * Routes in which each host is one LID of one port.
   *
   * @param lids by node: a host's LID in the dump, or 0
   */
  public record Tables(Routes routes, IntList lids) {}

  private static final int LIDS_A_BLOCK = 64;

  private final Topology fabric;
  private final Subnet subnet;
  private final LftDump dump;
  private final Notes notes;
  private final LftDump.@Nullable Table[] tableOf;
  private final IntArrayList lidOf = new IntArrayList(); // by host; 0 where it has none
  private int deadEnds;

  private LftImport(Topology fabric, LftDump dump, Notes notes) {
    this.fabric = fabric;
    this.dump = dump;
    this.notes = notes;
    subnet = new Subnet(fabric);
    tableOf = new LftDump.Table[fabric.nodeCount()];
  }

  public static Tables read(InputStream in, String source, Topology fabric, Notes notes)
      throws IOException {
    LftDump dump = new LftDump(new ByteLines(in, source));
    if (dump.tables().isEmpty()) {
      throw BadInputException.in(source, "holds no switch's table");
    }
    Topology split = Adapters.onePortEach(fabric);
    notes.count(
        "further ports of adapters, each checked as a host 'name/port'",
        split.nodeCount() - fabric.nodeCount());
    return new LftImport(split, dump, notes).tables();
  }

  private Tables tables() {
    placeTables();
    if (!fabric.hasHosts()) {
      throw BadInputException.in(fabric.name(), "has no adapters, so no routes between hosts");
    }
    Topology topology = withOneLidEach(new LidOwners(fabric, dump, tableOf));
    Routes routes = DestinationTables.routes(topology, node -> portsAt(topology, node));
    notes.count("routes to a host that leave by a port without a cable", deadEnds);
    int top = dump.announcedTop();
    if (top > 0 && top % LIDS_A_BLOCK == 0 && !dump.routedLids().get(top)) {
      notes.add(
          "LID 0x%x has no route here, but dump_fts can omit a highest LID that is a multiple of 64;"
                  .formatted(top)
              + " opensm-lfts.dump has it");
    }
    return new Tables(routes, IntLists.unmodifiable(lidOf));
  }

  private void placeTables() {
    Map<Long, Integer> switches = new HashMap<>();
    switches().forEach(node -> switches.put(subnet.address(node).guid(), node));
    for (LftDump.Table table : dump.tables()) {
      Integer node = switches.get(table.guid());
      String guid = Address.format(table.guid());
      if (node == null) {
        throw table.place().bad("the fabric " + fabric.name() + " has no switch " + guid);
      }
      if (tableOf[node] != null) {
        throw table.place().bad("a second table for the switch " + guid);
      }
      tableOf[node] = table;
    }
    List<String> missing =
        switches().filter(n -> tableOf[n] == null).mapToObj(fabric::nodeName).toList();
    dump.requireWhole(!missing.isEmpty());
    notes.list("switches without a table", missing);
  }

  private IntStream switches() {
    return IntStream.range(0, fabric.nodeCount()).filter(node -> !fabric.isHost(node));
  }

  /** With an LMC above 0 each of a port's LIDs has its own routes, so each becomes a host. */
  private Topology withOneLidEach(LidOwners owners) {
    Adapters adapters = new Adapters(fabric);
    lidOf.size(fabric.nodeCount());
    for (int host : fabric.endpoints()) {
      int[] lids = owners.of(host);
      if (lids.length > 0) {
        lidOf.set(host, lids[0]);
      }
      for (int at = 1; at < lids.length; at++) {
        adapters.addAlias(
            host, lids[at] - lids[0], new Address(subnet.address(host).guid(), lids[at], 0));
        lidOf.add(lids[at]);
      }
    }
    notes.count(
        "further LIDs of ports, each checked as a host 'name+N'",
        lidOf.size() - fabric.nodeCount());
    notes.count("LIDs that belong to no port of the fabric, left out", owners.strays());
    return adapters.topology();
  }

  private IntUnaryOperator portsAt(Topology topology, int node) {
    LftDump.Table table = tableOf[node];
    if (table == null) {
      return host -> IntervalTable.NO_PORT;
    }
    int[] portByNumber = new int[LftDump.NO_PATH + 1];
    Arrays.fill(portByNumber, IntervalTable.NO_PORT);
    for (int port = 0; port < fabric.degree(node); port++) {
      portByNumber[subnet.portNumber(fabric.channel(node, port))] = port;
    }
    return host -> {
      int lid = lidOf.getInt(host);
      int number = lid == 0 ? LftDump.NO_PATH : table.port(lid);
      if (number != LftDump.NO_PATH && portByNumber[number] == IntervalTable.NO_PORT) {
        deadEnds++;
      }
      // An alias shares its cable's number with the port's first host, but has its own link.
      if (host >= fabric.nodeCount() && topology.neighbour(host, 0) == node) {
        int last = topology.reverse(topology.channel(host, 0));
        if (new Subnet(topology).portNumber(last) == number) {
          return topology.portOut(last);
        }
      }
      return portByNumber[number];
    };
  }
}
