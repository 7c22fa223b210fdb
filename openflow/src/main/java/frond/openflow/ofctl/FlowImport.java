package frond.openflow.ofctl;

import frond.plan.IntervalTable;
import frond.plan.Routes;
import frond.routing.foreign.table.DestinationTables;
import frond.topologies.model.Node;
import frond.topologies.model.Topology;
import frond.topologies.read.Notes;
import frond.topologies.support.BadInputException;
import frond.topologies.text.Place;
import frond.topologies.text.Source;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.OptionalInt;
import java.util.Set;
import java.util.function.IntUnaryOperator;
import java.util.function.ToIntFunction;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Follows an IPv4 packet for each host through the output of {@code ovs-ofctl dump-flows}. */
public final class FlowImport {
  private static final Pattern REPLY = Pattern.compile("\\w+_FLOW reply.*|");

  /** "*** s1 ----" from Mininet's dpctl, "# s1", "== s1 ==", "[s1]" or "s1:". */
  private static final Pattern HEADING =
      Pattern.compile("[-*#=\\[\\s]*+(?i:(?:switch|bridge):?\\s++)?(.{1,200}?)[-*#=\\]:\\s]*+");

  private final Topology fabric;
  private final Notes notes;
  private final Map<Integer, FlowTables> tables = new HashMap<>();
  private final Set<String> deadEnds = new LinkedHashSet<>();
  private @Nullable FlowTables current;
  private Destination fieldsInUse = new Destination(0, 0);
  private int otherTraffic;

  private FlowImport(Topology fabric, Notes notes) {
    this.fabric = fabric;
    this.notes = notes;
  }

  /** Reads one file, in which a line that names a switch stands above its rules. */
  public static Routes read(Source source, Topology fabric, Notes notes) {
    FlowImport reader = new FlowImport(fabric, notes);
    reader.readFile(source);
    return reader.routes();
  }

  /** Reads each file that is named after a switch, such as {@code s1.flows}. */
  public static Routes readFolder(Path folder, Topology fabric, Notes notes) throws IOException {
    FlowImport reader = new FlowImport(fabric, notes);
    List<String> others = new ArrayList<>();
    try (Stream<Path> files = Files.list(folder)) {
      for (Path file : files.filter(Files::isRegularFile).sorted().toList()) {
        String name = file.getFileName().toString();
        if (reader.switchOfFile(name).isPresent()) {
          reader.readFile(Source.of(file));
        } else {
          others.add(name);
        }
      }
    }
    if (reader.tables.isEmpty()) {
      throw BadInputException.in(
          folder, "holds no flow dump named after a switch of " + fabric.name());
    }
    notes.list("files that are named after no switch, left out", others);
    return reader.routes();
  }

  private void readFile(Source source) {
    current = null;
    OptionalInt named = switchOfFile(source.name().substring(source.name().lastIndexOf('/') + 1));
    source.forEachLine((place, line) -> readLine(place, line, named));
    if (current == null && named.isPresent()) {
      start(Place.whole(source.name()), named.getAsInt());
    }
  }

  private void readLine(Place place, String line, OptionalInt switchOfFile) {
    if (line.contains(FlowParser.ACTIONS) && !line.startsWith("#")) {
      FlowTables target = current;
      if (target == null) {
        int node =
            switchOfFile.orElseThrow(
                () -> place.bad("no switch is named above this rule; put a line '# NAME' there"));
        target = start(place, node);
      }
      FlowTables into = target;
      FlowParser.parse(place, line).ifPresentOrElse(rule -> add(into, rule), () -> otherTraffic++);
    } else if (!REPLY.matcher(line).matches()) {
      OptionalInt node = switchOfHeading(line);
      if (node.isPresent()) {
        start(place, node.getAsInt());
      } else if (!line.startsWith("#") || line.matches("#+\\s*\\S+")) {
        throw place.bad(Source.quote(line) + " is neither a rule nor a switch of " + fabric.name());
      }
    }
  }

  private void add(FlowTables into, FlowRule rule) {
    into.add(rule);
    fieldsInUse =
        new Destination(fieldsInUse.mac() | rule.mask().mac(), fieldsInUse.ip() | rule.mask().ip());
  }

  private FlowTables start(Place place, int node) {
    FlowTables started = new FlowTables();
    if (tables.put(node, started) != null) {
      throw place.bad("a second dump of the switch " + Source.quote(fabric.nodeName(node)));
    }
    current = started;
    return started;
  }

  private OptionalInt switchOfFile(String name) {
    String stem = name.replaceFirst("\\.\\w+(\\.gz)?$", "");
    return firstSwitch(Stream.of(name, stem, stem.replaceAll("^flows[-_.]|[-_.]flows$", "")));
  }

  private OptionalInt switchOfHeading(String line) {
    if (line.contains("dump-flows ")) {
      return firstSwitch(
          Arrays.stream(line.substring(line.indexOf("dump-flows ")).split("\\s+", -1)));
    }
    Matcher heading = HEADING.matcher(line);
    return heading.matches() ? firstSwitch(Stream.of(heading.group(1))) : OptionalInt.empty();
  }

  private OptionalInt firstSwitch(Stream<String> names) {
    return names
        .flatMapToInt(name -> fabric.findNode(name).stream())
        .filter(node -> !fabric.isHost(node))
        .findFirst();
  }

  private Routes routes() {
    Topology topology = withHosts();
    FlowNetwork network = new FlowNetwork(topology, notes);
    Map<Integer, Destination> headers = network.headers(fieldsInUse);
    Routes routes =
        DestinationTables.routes(
            topology, node -> portsAt(topology, node, network.portsOf(node), headers));
    notes.list(
        "switches without a dump",
        IntStream.range(0, topology.nodeCount())
            .filter(node -> !topology.isHost(node) && !tables.containsKey(node))
            .mapToObj(topology::nodeName)
            .toList());
    notes.list("ports that rules send to but that have no link", deadEnds);
    notes.count("rules for other traffic than unicast IPv4, left out", otherTraffic);
    return routes;
  }

  /** An edge list cannot tell hosts from switches, but a leaf without a dump is a host. */
  private Topology withHosts() {
    if (fabric.hasHosts()) {
      return fabric;
    }
    List<Node> nodes = new ArrayList<>(fabric.nodes());
    List<String> hosts = new ArrayList<>();
    for (int at = 0; at < nodes.size(); at++) {
      Node node = nodes.get(at);
      if (fabric.degree(at) == 1 && !tables.containsKey(at)) {
        nodes.set(at, new Node(node.name(), Node.Role.HOST, node.coordinates(), node.attributes()));
        hosts.add(node.name());
      }
    }
    notes.list("nodes with one link and no dump, taken for hosts", hosts);
    return new Topology(fabric.name(), nodes, fabric.links());
  }

  private IntUnaryOperator portsAt(
      Topology topology,
      int node,
      ToIntFunction<String> portNamed,
      Map<Integer, Destination> headers) {
    FlowTables rules = tables.getOrDefault(node, new FlowTables());
    return destination -> {
      List<FlowRule> met = rules.walk(Objects.requireNonNull(headers.get(destination)));
      if (met.isEmpty() || !(met.get(met.size() - 1).action() instanceof FlowRule.Output output)) {
        return IntervalTable.NO_PORT;
      }
      int port = portNamed.applyAsInt(output.port());
      if (port == IntervalTable.NO_PORT) {
        deadEnds.add(topology.nodeName(node) + ":" + output.port());
      } else {
        requireSameDestination(met, topology.isHost(topology.neighbour(node, port)));
      }
      return port;
    };
  }

  private void requireSameDestination(List<FlowRule> met, boolean lastHop) {
    for (FlowRule rule : met) {
      boolean readAgain = !lastHop || rule.action() instanceof FlowRule.GoTo;
      if (rule.rewritesMac() && fieldsInUse.mac() != 0 && readAgain) {
        throw rule.refusal("it rewrites the destination MAC, which other rules match");
      }
    }
  }
}
