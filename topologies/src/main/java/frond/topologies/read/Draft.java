package frond.topologies.read;

import frond.topologies.model.Arc;
import frond.topologies.model.Demands;
import frond.topologies.model.Link;
import frond.topologies.model.Node;
import frond.topologies.model.Topology;
import frond.topologies.read.LinkDraft.Direction;
import frond.topologies.support.BadInputException;
import frond.topologies.text.Limits;
import frond.topologies.text.Place;
import frond.topologies.text.Source;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * A network while its file is being read. A reader only states nodes and links, in any order; the
 * checks, the names and the pairing of arcs are the same for all formats, and are here.
 */
public final class Draft {
  private final String source;
  private final ReadOptions options;
  private final List<NodeDraft> nodes = new ArrayList<>();
  private final Map<String, NodeDraft> byId = new HashMap<>();
  private final List<LinkDraft> links = new ArrayList<>();
  private final Notes notes = new Notes();
  private final DemandDraft demands = new DemandDraft();
  private String name;
  private boolean arcsAreLinks;

  /** Starts a network called {@code name}, whose faults are blamed on {@code source}. */
  public Draft(String source, String name, ReadOptions options) {
    this.source = source;
    this.name = name;
    this.options = options;
  }

  public Notes notes() {
    return notes;
  }

  public DemandDraft demands() {
    return demands;
  }

  /** Whether an arc with no opposite stays one-way. */
  public boolean isDirected() {
    return options.directed();
  }

  public void rename(String newName) {
    name = newName;
  }

  /** Says that this format lists a two-way link as one arc as a rule, so that needs no note. */
  public void expectLoneArcs() {
    arcsAreLinks = true;
  }

  /** A new node; its id must not have been used. */
  public NodeDraft declare(Place place, String id) {
    if (byId.containsKey(id)) {
      throw place.bad("a second node has the id " + Source.quote(id));
    }
    return node(place, id);
  }

  /** The node of this id, which is made if this is its first mention. */
  public NodeDraft node(Place place, String id) {
    NodeDraft node = byId.get(id);
    if (node == null) {
      if (id.isBlank()) {
        throw place.bad("a node's id is empty");
      }
      Limits.requireNodes(place, nodes.size() + 1L);
      node = new NodeDraft(id, nodes.size());
      nodes.add(node);
      byId.put(id, node);
    }
    return node;
  }

  public void add(LinkDraft link) {
    Limits.requireLinks(link.place(), links.size() + 1L);
    checkWeight(link.place(), link.forward());
    checkWeight(link.place(), link.backward());
    links.add(link);
  }

  /** Checks what was stated and makes the network of it. */
  public Loaded finish(String format) {
    List<Link> cables = cables();
    if (nodes.isEmpty()) {
      throw BadInputException.in(source, "holds no nodes and no links (read as " + format + ")");
    }
    List<String> names = Naming.distinctNames(nodes, notes);
    List<Node> named = nodes.stream().map(node -> node.toNode(names.get(node.number()))).toList();
    Topology topology = new Topology(name, named, cables);
    Optional<Demands> matrix =
        demands.resolve(topology, (place, id) -> number(place, "a demand", id), notes);
    return new Loaded(topology, format, notes.all(), matrix);
  }

  private List<Link> cables() {
    List<Link> stated = new ArrayList<>();
    BitSet arcs = new BitSet();
    for (LinkDraft link : links) {
      Link.End a = end(link.place(), link.from());
      Link.End b = end(link.place(), link.to());
      if (a.node() != b.node()) {
        arcs.set(stated.size(), link.direction() == Direction.ARC);
        Arc backward = link.direction() == Direction.ONE_WAY ? null : link.backward();
        stated.add(new Link(a, b, link.forward(), backward));
      }
    }
    notes.count("links from a node to itself, left out", links.size() - stated.size());
    ArcPairing pairing = new ArcPairing(stated, arcs);
    notes.count("pairs of opposite arcs, each merged into one link", pairing.pairs());
    if (!options.directed() && !arcsAreLinks) {
      notes.count(
          "arcs with no opposite, made two-way (--directed keeps them one-way)",
          pairing.loneArcs());
    }
    return pairing.links(options.directed());
  }

  private Link.End end(Place place, LinkDraft.End end) {
    return new Link.End(number(place, "a link", end.id()), end.port());
  }

  private int number(Place place, String what, String id) {
    NodeDraft node = byId.get(id);
    if (node == null) {
      throw place.bad(what + " names the unknown node " + Source.quote(id));
    }
    return node.number();
  }

  private void checkWeight(Place place, Arc arc) {
    Double weight = arc.weight();
    if (weight != null && weight < 0 && !options.negativeWeights()) {
      String shown = BigDecimal.valueOf(weight).stripTrailingZeros().toPlainString();
      throw place.bad("the weight " + shown + " is negative");
    }
  }
}
