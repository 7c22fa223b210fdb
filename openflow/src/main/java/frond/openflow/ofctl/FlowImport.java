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

/**
 * Follows an IPv4 packet for each host through what {@code ovs-ofctl} dumps: flows and groups.
 *
 * <p>Rules may match on {@code ip} and on {@code dl_dst} and {@code nw_dst} with any mask. They
 * forward by one {@code output} or {@code group}, or by {@code goto_table} or {@code resubmit} to a
 * later table. A group of the type {@code indirect} or {@code all} must have one bucket. {@code
 * dec_ttl}, {@code note} and a new source MAC have no effect, nor has a new destination MAC that no
 * later rule reads. A network without hosts has every switch for a destination.
 */
public final class FlowImport {
  private static final Pattern REPLY = Pattern.compile("\\w+_(FLOW|GROUP_DESC) reply.*|");

  /** "*** s1 ----" from Mininet's dpctl, "# s1", "== s1 ==", "[s1]" or "s1:". */
  private static final Pattern HEADING =
      Pattern.compile("[-*#=\\[\\s]*+(?i:(?:switch|bridge):?\\s++)?(.{1,200}?)[-*#=\\]:\\s]*+");

  private static final Pattern COMMAND = Pattern.compile("dump-(flows|groups) .*");

  private final Topology fabric;
  private final Notes notes;
  private final Map<Integer, DumpedSwitch> tables = new HashMap<>();
  // By text. Most switches have the same matches, so each is read and held once.
  private final Map<String, Optional<FlowRule>> matches = new HashMap<>();
  private final Set<Field> matched = EnumSet.noneOf(Field.class);
  private final Map<Integer, Place> ruleHeadings =
      new HashMap<>(); // where each switch's rules start
  private @Nullable Section current;

  private int otherTraffic;

  /** What stands under one heading. A switch's rules and its groups may each have their own. */
  private record Section(Place heading, int node, DumpedSwitch dump) {}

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

  /**
   * Reads each file that is named after a switch, such as {@code s1.flows} or {@code s1.groups}.
   */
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
    DumpedLine dumped = new DumpedLine(place, line);
    if (dumped.isGroup() || (line.contains(DumpedLine.ACTIONS) && !line.startsWith("#"))) {
      Section section = current;
      if (section == null) {
        int node =
            switchOfFile.orElseThrow(
                () -> place.bad("no switch is named above this rule; put a line '# NAME' there"));
        section = start(place, node);
      }
      if (dumped.isGroup()) {
        section.dump().addGroup(dumped);
      } else {
        addRule(section, dumped);
      }
    } else if (!REPLY.matcher(line).matches()) {
      OptionalInt node = switchOfHeading(line);
      if (node.isPresent()) {
        start(place, node.getAsInt());
      } else if (!line.startsWith("#") || line.matches("#+\\s*\\S+")) {
        throw place.bad(Source.quote(line) + " is neither a rule nor a switch of " + fabric.name());
      }
    }
  }

  private void addRule(Section section, DumpedLine line) {
    Place first = ruleHeadings.putIfAbsent(section.node(), section.heading());
    if (first != null && !first.equals(section.heading())) {
      throw section
          .heading()
          .bad("a second dump of the switch " + Source.quote(fabric.nodeName(section.node())));
    }
    matches
        .computeIfAbsent(line.match(), text -> readMatch(line))
        .ifPresentOrElse(match -> section.dump().add(match, line), () -> otherTraffic++);
  }

  private Optional<FlowRule> readMatch(DumpedLine line) {
    Optional<FlowRule> match = new FlowParser(line).ruleWithoutActions();
    match.ifPresent(
        rule -> rule.selector().criteria().forEach(criterion -> matched.add(criterion.field())));
    return match;
  }

  private Section start(Place place, int node) {
    current = new Section(place, node, tables.computeIfAbsent(node, first -> new DumpedSwitch()));
    return current;
  }

  private OptionalInt switchOfFile(String name) {
    String stem = name.replaceFirst("\\.\\w+(\\.gz)?$", "");
    return firstSwitch(
        Stream.of(name, stem, stem.replaceAll("^(flows|groups)[-_.]|[-_.](flows|groups)$", "")));
  }

  private OptionalInt switchOfHeading(String line) {
    Matcher command = COMMAND.matcher(line);
    if (command.find()) {
      return firstSwitch(Arrays.stream(command.group().split("\\s+", -1)));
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
    tables.values().forEach(DumpedSwitch::readGroups);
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
    notes.list(
        "switches with a group that loses a part of its packets, which counts as no route",
        network.leaking());
    notes.count(
        "fast-failover groups, of which only the first live bucket is followed",
        tables.values().stream().mapToInt(DumpedSwitch::failoverGroups).sum());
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
