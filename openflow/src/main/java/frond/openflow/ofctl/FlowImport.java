package frond.openflow.ofctl;

import frond.openflow.flow.Field;
import frond.openflow.flow.FlowRule;
import frond.openflow.routes.RouteReader;
import frond.plan.Routes;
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
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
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
  private final Map<Integer, DumpedSwitch> tables = new HashMap<>();
  private final Set<Field> matched = EnumSet.noneOf(Field.class);
  private @Nullable DumpedSwitch current;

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
      DumpedSwitch target = current;
      if (target == null) {
        int node =
            switchOfFile.orElseThrow(
                () -> place.bad("no switch is named above this rule; put a line '# NAME' there"));
        target = start(place, node);
      }
      add(target, new FlowParser(place, line));
    } else if (!REPLY.matcher(line).matches()) {
      OptionalInt node = switchOfHeading(line);
      if (node.isPresent()) {
        start(place, node.getAsInt());
      } else if (!line.startsWith("#") || line.matches("#+\\s*\\S+")) {
        throw place.bad(Source.quote(line) + " is neither a rule nor a switch of " + fabric.name());
      }
    }
  }

  private void add(DumpedSwitch into, FlowParser parser) {
    Optional<FlowRule> rule = parser.rule(into);
    if (rule.isEmpty()) {
      otherTraffic++;
      return;
    }
    into.add(rule.get(), parser.line());
    rule.get().selector().criteria().forEach(criterion -> matched.add(criterion.field()));
  }

  private DumpedSwitch start(Place place, int node) {
    DumpedSwitch started = new DumpedSwitch();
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
    FlowNetwork network = new FlowNetwork(topology, tables, matched, notes);
    RouteReader reader = new RouteReader(topology, network);
    Arrays.stream(topology.endpoints()).forEach(reader::readTowards);
    notes.list(
        "switches without a dump",
        IntStream.range(0, topology.nodeCount())
            .filter(node -> !topology.isHost(node) && !tables.containsKey(node))
            .mapToObj(topology::nodeName)
            .toList());
    notes.list("ports that rules send to but that have no link", network.deadEnds());
    notes.count("rules for other traffic than unicast IPv4, left out", otherTraffic);
    return reader.routes();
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
}
