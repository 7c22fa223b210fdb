package frond.routing.foreign.table;

import frond.plan.IntervalTable;
import frond.plan.IntervalTable.Entry;
import frond.plan.PortSet;
import frond.plan.Routes;
import frond.topologies.model.Topology;
import frond.topologies.read.Notes;
import frond.topologies.support.BadInputException;
import frond.topologies.text.Column;
import frond.topologies.text.Source;
import frond.topologies.text.Table;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Reads tables from rows of {@code node,destination,next}, as they stand. The rows of one node and
 * destination make one entry, and each node's label is its number.
 *
 * <p>Only what such files leave unsaid by custom is filled in, and only where the file says it
 * nowhere, so that a missing row stays a gap.
 *
 * <p>The destination {@code default} means the same as {@code *}, weights may be fractions, and a
 * row from a node to itself is ignored. Without a header there are only the first three columns.
 */
public final class NextHopTable {
  private static final Column NODE =
      Column.text("node", "switch router device hostname current at from source src");
  private static final Column DESTINATION =
      Column.text("destination", "dest dst to target destinationnode");
  private static final Column NEXT =
      Column.text("next", "nexthop nextnode nextswitch via neighbour neighbor gateway nh hop")
          .optional();
  private static final Column WEIGHT =
      Column.number("weight", "weights share ratio").onlyByHeading();
  private static final Column PORT =
      Column.text("port", "outport portout outputport egress egressport interface").onlyByHeading();
  private static final Column[] COLUMNS = {NODE, DESTINATION, NEXT, WEIGHT, PORT};

  private static final Set<String> ANY = Set.of("*", "default");
  private static final Set<String> NOWHERE = Set.of("", "-", "none", "drop", "nan", "na", "n/a");
  private static final int DEFAULT = -1;
  private static final int UNKNOWN = -2;

  /** The largest weight once fractions are made whole. All numbers up to 12 divide it. */
  private static final int WEIGHT_SCALE = 55_440;

  private final Topology topology;
  private final Notes notes;
  private final Map<String, Integer> nodesByName = new HashMap<>();
  private final Map<Integer, Map<Integer, Rows>> rowsByNode = new HashMap<>();
  private final BitSet named = new BitSet(); // the destinations that some row has
  private boolean listsLastHops;

  /** The rows of one node and destination. */
  private static final class Rows {
    private final Map<Integer, Double> weightsByPort = new TreeMap<>();

    void add(int port, double weight, Table.Row row) {
      Double before = weightsByPort.put(port, weight);
      if (before != null && before != weight) {
        throw row.bad(
            "an earlier row gives this next hop another weight; if the two mean parallel links, add a column 'port'");
      }
    }

    Optional<PortSet> ports() {
      int[] ports =
          weightsByPort.entrySet().stream()
              .filter(each -> each.getValue() > 0)
              .mapToInt(Map.Entry::getKey)
              .toArray();
      double[] weights = IntStream.of(ports).mapToDouble(weightsByPort::get).toArray();
      double most = Arrays.stream(weights).max().orElse(0);
      boolean fit =
          most <= PortSet.MOST_WEIGHT && Arrays.stream(weights).allMatch(weight -> weight % 1 == 0);
      int[] whole =
          Arrays.stream(weights)
              .mapToInt(
                  weight ->
                      (int) (fit ? weight : Math.max(1, Math.rint(weight / most * WEIGHT_SCALE))))
              .toArray();
      return ports.length == 0 ? Optional.empty() : Optional.of(PortSet.weighted(ports, whole));
    }
  }

  private NextHopTable(Topology topology, Notes notes) {
    this.topology = topology;
    this.notes = notes;
  }

  /** Whether the start of a file would do as such a table. */
  public static boolean recognises(Source source) {
    return Table.sample(
            source,
            NODE,
            DESTINATION,
            Column.text("next").between(NEXT.headings(), List.of()),
            WEIGHT.optional(),
            PORT.optional())
        .mostlyFits();
  }

  public static Routes read(Source source, Topology topology, Notes notes) {
    Table table = Table.read(source, COLUMNS);
    table.notes().forEach(notes::add);
    if (table.rows().stream().noneMatch(row -> row.has(NEXT) || row.has(PORT))) {
      throw BadInputException.in(
          source.name(), "no row has a next hop; the columns are node, destination and next");
    }
    NextHopTable reader = new NextHopTable(topology, notes);
    table.rows().forEach(reader::add);
    int[] endpoints = topology.endpoints();
    int[] labels = IntStream.range(0, topology.nodeCount()).toArray();
    return new Routes(
        topology,
        labels,
        IntStream.of(labels).mapToObj(node -> reader.table(node, endpoints)).toList());
  }

  private void add(Table.Row row) {
    int node = required(row, NODE);
    int destination =
        find(row.text(DESTINATION)) == UNKNOWN && isOneOf(ANY, row.text(DESTINATION))
            ? DEFAULT
            : required(row, DESTINATION);
    if (destination == node) {
      return; // local delivery is no entry
    }
    double weight = row.has(WEIGHT) ? row.number(WEIGHT) : 1;
    if (weight < 0) {
      throw row.bad("the weight " + Source.quote(row.text(WEIGHT)) + " is below zero");
    }
    if (destination != DEFAULT) {
      named.set(destination);
    }
    Rows rows =
        rowsByNode
            .computeIfAbsent(node, key -> new HashMap<>())
            .computeIfAbsent(destination, key -> new Rows());
    for (int port : ports(row, node)) {
      rows.add(port, weight, row);
      listsLastHops |=
          topology.neighbour(node, port) == destination && topology.isHost(destination);
    }
  }

  /** All links to the next node, or the one that the row's port picks. */
  private int[] ports(Table.Row row, int node) {
    String next = row.text(NEXT);
    if (find(next) == UNKNOWN && isOneOf(NOWHERE, next)) {
      return next.isEmpty() && row.has(PORT)
          ? pick(row, node, IntStream.range(0, topology.degree(node)).toArray())
          : new int[0];
    }
    int[] ports = portsTo(node, required(row, NEXT));
    if (ports.length == 0) {
      throw row.bad(
          "no link joins %s to its next hop %s"
              .formatted(Source.quote(row.text(NODE)), Source.quote(next)));
    }
    if (ports.length > 1 && !row.has(PORT)) {
      notes.add("a next hop with parallel links takes all of them; a column 'port' picks one");
    }
    return ports.length > 1 && row.has(PORT) ? pick(row, node, ports) : ports;
  }

  private int[] portsTo(int node, int neighbour) {
    return IntStream.range(0, topology.degree(node))
        .filter(port -> topology.neighbour(node, port) == neighbour)
        .toArray();
  }

  /** A port goes by the name that the topology gives it, or else by its number from 0. */
  private int[] pick(Table.Row row, int node, int[] ports) {
    List<String> names =
        IntStream.of(ports)
            .mapToObj(
                port ->
                    Objects.requireNonNullElse(
                        topology.portName(topology.channel(node, port)), Integer.toString(port)))
            .toList();
    for (int at = 0; at < ports.length; at++) {
      if (names.get(at).equalsIgnoreCase(row.text(PORT))) {
        return new int[] {ports[at]};
      }
    }
    throw row.bad(
        "the port %s is none of %s"
            .formatted(Source.quote(row.text(PORT)), String.join(", ", names)));
  }

  private int required(Table.Row row, Column column) {
    int node = find(row.text(column));
    if (node == UNKNOWN) {
      throw row.bad(
          "%s has no node named %s%s"
              .formatted(
                  topology.name(),
                  Source.quote(row.text(column)),
                  column.equals(NEXT) ? "; each next hop takes a row of its own" : ""));
    }
    return node;
  }

  private int find(String name) {
    return nodesByName.computeIfAbsent(
        name,
        key -> {
          try {
            return topology.requireNode(key);
          } catch (BadInputException unknown) {
            return UNKNOWN;
          }
        });
  }

  private static boolean isOneOf(Set<String> words, String cell) {
    return words.contains(cell.toLowerCase(Locale.ROOT));
  }

  /** Neighbouring labels are one entry where the same rows serve them, as a default's do. */
  private IntervalTable table(int node, int[] endpoints) {
    Map<Integer, Rows> own = rowsByNode.getOrDefault(node, Map.of());
    if (own.isEmpty() && topology.isHost(node) && topology.degree(node) > 0) {
      if (topology.degree(node) > 1) {
        notes.add("a host that has several links and no rows sends by all of them");
      }
      return IntervalTable.of(
          List.of(
              new Entry(0, 0, PortSet.of(IntStream.range(0, topology.degree(node)).toArray()))));
    }
    Map<Integer, Rows> attached = listsLastHops ? Map.of() : lastHops(node);
    if (own.isEmpty() && attached.isEmpty()) {
      return IntervalTable.EMPTY;
    }
    List<Entry> entries = new ArrayList<>();
    Rows last = null;
    for (int destination : endpoints) {
      if (destination == node) {
        continue;
      }
      Rows rows = own.getOrDefault(destination, attached.get(destination));
      rows = rows != null ? rows : standIn(own, destination);
      int end = (destination + 1) % topology.nodeCount();
      Optional<PortSet> ports = rows == null ? Optional.empty() : rows.ports();
      if (ports.isPresent()) {
        int start = rows == last ? entries.remove(entries.size() - 1).from() : destination;
        entries.add(new Entry(start, end, ports.get()));
      }
      last = rows;
    }
    return IntervalTable.of(entries);
  }

  private Map<Integer, Rows> lastHops(int node) {
    Map<Integer, Rows> attached = new HashMap<>();
    for (int port = 0; port < topology.degree(node); port++) {
      if (topology.isHost(topology.neighbour(node, port))) {
        notes.add("no row leads to a host, so each switch delivers to its own hosts");
        attached
            .computeIfAbsent(topology.neighbour(node, port), host -> new Rows())
            .weightsByPort
            .put(port, 1.0);
      }
    }
    return attached;
  }

  /** For a destination without rows here: those of its switch, or else the default's. */
  private @Nullable Rows standIn(Map<Integer, Rows> own, int destination) {
    if (topology.isHost(destination) && !named.get(destination)) {
      for (int port = 0; port < topology.degree(destination); port++) {
        Rows ofSwitch = own.get(topology.neighbour(destination, port));
        if (ofSwitch != null) {
          notes.add("a row for a switch serves those of its hosts that no row names");
          return ofSwitch;
        }
      }
    }
    return own.get(DEFAULT);
  }
}
