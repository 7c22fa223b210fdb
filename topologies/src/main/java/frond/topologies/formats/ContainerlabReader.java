package frond.topologies.formats;

import frond.topologies.model.Arc;
import frond.topologies.read.Attributes;
import frond.topologies.read.Draft;
import frond.topologies.read.LinkDraft;
import frond.topologies.read.LinkDraft.Direction;
import frond.topologies.read.LinkDraft.End;
import frond.topologies.read.Vocabulary;
import frond.topologies.support.BadInputException;
import frond.topologies.text.Limits;
import frond.topologies.text.Place;
import frond.topologies.text.Source;
import java.io.StringReader;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.yaml.snakeyaml.LoaderOptions;
import org.yaml.snakeyaml.Yaml;
import org.yaml.snakeyaml.error.MarkedYAMLException;
import org.yaml.snakeyaml.error.YAMLException;
import org.yaml.snakeyaml.nodes.MappingNode;
import org.yaml.snakeyaml.nodes.Node;
import org.yaml.snakeyaml.nodes.NodeTuple;
import org.yaml.snakeyaml.nodes.ScalarNode;
import org.yaml.snakeyaml.nodes.SequenceNode;

/**
 * A containerlab topology, with links in the brief or the extended form. The YAML is only composed
 * into a tree, which keeps each value's line and builds no object that the file names.
 *
 * <p>The kind {@code linux} runs routers as well as servers, so it makes no host. A template must
 * be filled in first.
 */
final class ContainerlabReader {
  /** Ends that stand for the machine that runs the lab. */
  private static final Set<String> OUTSIDE = Set.of("host", "mgmt-net", "macvlan");

  private final String source;
  private final Draft draft;
  private final Set<String> declared = new HashSet<>();

  private ContainerlabReader(String source, Draft draft) {
    this.source = source;
    this.draft = draft;
  }

  static void read(Source source, Draft draft) {
    ContainerlabReader reader = new ContainerlabReader(source.name(), draft);
    Optional<Node> topology = compose(source).flatMap(root -> member(root, "topology"));
    if (!(topology.flatMap(t -> member(t, "nodes")).orElse(null) instanceof MappingNode nodes)) {
      throw BadInputException.in(
          source.name(),
          "this YAML has no 'nodes' by name under 'topology', so it is not containerlab's");
    }
    nodes.getValue().forEach(reader::declare);
    List<Node> links =
        topology.flatMap(t -> member(t, "links")).map(reader::items).orElse(List.of());
    long inside = links.stream().filter(reader::link).count();
    draft
        .notes()
        .count("links that leave the lab or lead nowhere, left out", links.size() - inside);
  }

  private static Optional<Node> compose(Source source) {
    LoaderOptions options = new LoaderOptions();
    options.setCodePointLimit(Limits.FILE_BYTES);
    options.setNestingDepthLimit(Limits.NESTING);
    options.setMaxAliasesForCollections(Limits.NODES);
    options.setMergeOnCompose(true);
    String text = source.textOfLines();
    try {
      return Optional.ofNullable(new Yaml(options).compose(new StringReader(text)));
    } catch (MarkedYAMLException e) {
      String cause =
          text.contains("{{")
              ? "a template; fill it in first"
              : "not valid YAML: " + e.getProblem();
      throw new Place(source.name(), e.getProblemMark().getLine() + 1).bad(cause);
    } catch (YAMLException e) {
      throw BadInputException.in(source.name(), "not valid YAML: " + e.getMessage());
    }
  }

  /** The kind "linux" runs routers as well as servers, so only a role or a group makes a host. */
  private void declare(NodeTuple entry) {
    Place place = place(entry.getKeyNode());
    String name = text(entry.getKeyNode());
    Node settings = entry.getValueNode();
    Attributes attributes = new Attributes(place);
    member(settings, "group").ifPresent(group -> attributes.put("type", text(group), place));
    member(settings, "labels")
        .flatMap(labels -> member(labels, "role"))
        .ifPresent(role -> attributes.put("role", text(role), place));
    new Vocabulary(draft, attributes).describe(draft.declare(place, name), attributes);
    declared.add(name);
  }

  /** Adds the link if it joins two of the lab's nodes. */
  private boolean link(Node link) {
    if (member(link, "endpoint").isPresent()) {
      return false;
    }
    List<End> ends =
        member(link, "endpoints").map(this::items).orElse(List.of()).stream()
            .map(this::end)
            .toList();
    if (ends.size() != 2) {
      throw place(link).bad("a link should have two 'endpoints'");
    }
    if (ends.stream().map(End::id).anyMatch(id -> OUTSIDE.contains(id) && !declared.contains(id))) {
      return false;
    }
    draft.add(
        new LinkDraft(place(link), ends.get(0), ends.get(1), Direction.BOTH, Arc.PLAIN, Arc.PLAIN));
    return true;
  }

  private End end(Node end) {
    Optional<Node> node = member(end, "node");
    if (node.isPresent()) {
      return new End(text(node.get()), member(end, "interface").map(this::text).orElse(null));
    }
    String[] parts = text(end).split(":", 2);
    return new End(parts[0], parts.length > 1 ? parts[1] : null);
  }

  private static Optional<Node> member(Node node, String key) {
    List<NodeTuple> members = node instanceof MappingNode map ? map.getValue() : List.of();
    return members.stream()
        .filter(
            member -> member.getKeyNode() instanceof ScalarNode name && name.getValue().equals(key))
        .map(NodeTuple::getValueNode)
        .findFirst();
  }

  private List<Node> items(Node node) {
    if (node instanceof SequenceNode list) {
      return list.getValue();
    }
    if (node instanceof ScalarNode nothing && nothing.getValue().isEmpty()) {
      return List.of();
    }
    throw place(node).bad("expected a list");
  }

  private String text(Node node) {
    if (node instanceof ScalarNode scalar) {
      return scalar.getValue();
    }
    throw place(node).bad("expected a name");
  }

  private Place place(Node node) {
    return new Place(source, node.getStartMark().getLine() + 1);
  }
}
