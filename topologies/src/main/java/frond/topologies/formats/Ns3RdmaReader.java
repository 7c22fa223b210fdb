package frond.topologies.formats;

import frond.topologies.model.Arc;
import frond.topologies.read.Draft;
import frond.topologies.read.LinkDraft;
import frond.topologies.read.LinkDraft.Direction;
import frond.topologies.read.NodeDraft;
import frond.topologies.text.Limits;
import frond.topologies.text.Line;
import frond.topologies.text.Numbers;
import frond.topologies.text.Place;
import frond.topologies.text.Quantity;
import frond.topologies.text.Source;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;

/**
 * The topology file of the ns-3 RDMA simulators: DCQCN's, HPCC and their heirs. A line of counts
 * and the switches' numbers are followed by a line {@code A B RATE DELAY ERROR_RATE} for each link.
 *
 * <p>Like the simulators, this reads only as many links as the first line counts.
 */
final class Ns3RdmaReader {
  private static final Pattern WHOLE = Pattern.compile("\\d++");

  private record Counts(int nodes, int switches, int links) {}

  private Ns3RdmaReader() {}

  static void read(Source source, Draft draft) {
    List<Line> lines = Line.words(source);
    Place first = lines.get(0).place();
    Counts counts = counts(lines.get(0));
    Limits.requireNodes(first, counts.nodes());
    Set<Integer> switches = new HashSet<>();
    int at = 1;
    for (;
        at < lines.size() && lines.get(at).cells().stream().allMatch(WHOLE.asMatchPredicate());
        at++) {
      Place place = lines.get(at).place();
      lines.get(at).cells().forEach(id -> switches.add(node(place, id, counts)));
    }
    if (switches.size() != counts.switches()) {
      throw first.bad(
          "%d switches are counted, but %d are listed"
              .formatted(counts.switches(), switches.size()));
    }
    for (int number = 0; number < counts.nodes(); number++) {
      NodeDraft node = draft.declare(first, Integer.toString(number));
      if (!switches.contains(number)) {
        node.makeHost();
      }
    }
    List<Line> rest = lines.subList(at, lines.size());
    if (rest.size() < counts.links()) {
      throw first.bad(
          "%d links are counted, but %d follow; the file may be cut off"
              .formatted(counts.links(), rest.size()));
    }
    rest.subList(0, counts.links()).forEach(line -> link(line, counts, draft));
    // HPCC's own example has spare links and a description after those that it counts.
    draft
        .notes()
        .count(
            "lines after the counted links, left out as the simulator does",
            rest.size() - counts.links());
  }

  /** Each heir has put more numbers into the first line. */
  private static Counts counts(Line line) {
    int[] numbers =
        line.cells().stream()
            .takeWhile(WHOLE.asMatchPredicate())
            .limit(5)
            .mapToInt(cell -> cell.length() > 9 ? Integer.MAX_VALUE : Integer.parseInt(cell))
            .toArray();
    if (numbers.length < 3) {
      throw line.place().bad("the first line should count the nodes, the switches and the links");
    }
    boolean namesGpu = line.size() > 5 && !Numbers.isPlain(line.cell(5));
    if (numbers.length == 5 && (namesGpu || line.size() == 5)) {
      // SimAI: nodes, GPUs in a server, NVSwitches, other switches, links and the GPUs' type.
      return new Counts(numbers[0], numbers[2] + numbers[3], numbers[4]);
    }
    // PowerTCP and its kin count the top-of-rack switches before the links.
    return new Counts(numbers[0], numbers[1], numbers[numbers.length == 3 ? 2 : 3]);
  }

  private static void link(Line line, Counts counts, Draft draft) {
    Place place = line.place();
    if (line.size() < 4) {
      throw place.bad("a link should be 'A B RATE DELAY ERROR_RATE'");
    }
    double rate = Quantity.BANDWIDTH.parse(place, line.cell(2), "bit/s");
    Arc arc =
        new Arc(null, Quantity.DELAY.parse(place, line.cell(3), "s"), rate == 0 ? null : rate);
    if (line.size() > 4 && place.number("error rate", line.cell(4)) != 0) {
      draft.notes().add("the links' error rates are left out");
    }
    String from = Integer.toString(node(place, line.cell(0), counts));
    String to = Integer.toString(node(place, line.cell(1), counts));
    draft.add(LinkDraft.of(place, from, to, Direction.BOTH, arc));
  }

  private static int node(Place place, String id, Counts counts) {
    int number = place.count("node", id);
    if (number >= counts.nodes()) {
      throw place.bad("there is no node %d among the %d counted".formatted(number, counts.nodes()));
    }
    return number;
  }
}
