package frond.topologies.formats;

import frond.topologies.model.Arc;
import frond.topologies.read.Draft;
import frond.topologies.read.LinkDraft;
import frond.topologies.read.LinkDraft.Direction;
import frond.topologies.read.LinkDraft.End;
import frond.topologies.text.Line;
import frond.topologies.text.Numbers;
import frond.topologies.text.Place;
import frond.topologies.text.Source;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/**
 * BookSim's anynet: {@code router 0 node 0 router 1 15}. A link may be listed from either end or
 * both. A latency in cycles becomes the weight, since BookSim routes by it.
 *
 * <p>Nodes are named {@code router0}, {@code node0} and so on. A latency holds in one direction
 * between routers, and in both to a terminal.
 */
final class AnynetReader {
  private static final String HOST = "node";
  private static final String SWITCH = "router";

  private final Draft draft;
  private final Map<List<String>, LinkDraft> links = new LinkedHashMap<>();
  private long repeats;

  private AnynetReader(Draft draft) {
    this.draft = draft;
  }

  static void read(Source source, Draft draft) {
    AnynetReader reader = new AnynetReader(draft);
    Line.words(source).forEach(reader::readLine);
    reader.links.values().forEach(draft::add);
    draft.notes().count("links that are listed again, merged", reader.repeats);
  }

  private void readLine(Line line) {
    String head = node(line, 0);
    int at = 2;
    while (at < line.size()) {
      String neighbour = node(line, at);
      if (head.startsWith(HOST) && neighbour.startsWith(HOST)) {
        throw line.place().bad("a node can only be linked to a router");
      }
      at += 2;
      Arc arc = Arc.PLAIN;
      if (Numbers.isPlain(line.cell(at))) {
        arc = Arc.weighing(line.place().number("latency", line.cell(at++)));
        draft.notes().add("latencies in cycles are read as weights");
      }
      link(line.place(), head, neighbour, arc);
    }
  }

  private String node(Line line, int at) {
    String kind = line.cell(at).toLowerCase(Locale.ROOT);
    if (!kind.equals(HOST) && !kind.equals(SWITCH)) {
      throw line.place().bad("expected 'router' or 'node', not " + Source.quote(line.cell(at)));
    }
    if (at + 1 == line.size()) {
      throw line.place().bad("the last " + kind + " has no number");
    }
    String id = kind + line.place().count(kind + "'s number", line.cell(at + 1));
    var node = draft.node(line.place(), id);
    if (kind.equals(HOST)) {
      node.makeHost();
    }
    return id;
  }

  /** Between routers a latency holds one way only; to a node it holds both ways. */
  private void link(Place place, String from, String to, Arc arc) {
    List<String> ends = from.compareTo(to) < 0 ? List.of(from, to) : List.of(to, from);
    LinkDraft link = links.get(ends);
    if (link == null) {
      link = new LinkDraft(place, End.of(from), End.of(to), Direction.BOTH, Arc.PLAIN, Arc.PLAIN);
    } else {
      repeats++;
    }
    if (!arc.equals(Arc.PLAIN)) {
      boolean bothWays = from.startsWith(HOST) || to.startsWith(HOST);
      boolean along = link.from().id().equals(from);
      Arc forward = bothWays || along ? arc : link.forward();
      Arc backward = bothWays || !along ? arc : link.backward();
      link = new LinkDraft(place, link.from(), link.to(), Direction.BOTH, forward, backward);
    }
    links.put(ends, link);
  }
}
