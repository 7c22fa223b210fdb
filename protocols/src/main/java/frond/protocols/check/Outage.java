package frond.protocols.check;

import frond.protocols.runtime.Incident;
import frond.protocols.runtime.Kind;
import frond.protocols.runtime.Network;
import frond.topologies.support.BadInputException;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalLong;
import java.util.SplittableRandom;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/**
 * A crash, a failed link or a partition, as a user asks for it. The seed picks what is left open.
 *
 * @param kind {@code CRASH}, {@code CUT} or {@code PARTITION}
 * @param where names of nodes separated by commas, or {@link #RANDOM}
 * @param ends whether the node restarts or the links return
 */
public record Outage(Kind kind, String where, OptionalLong from, boolean ends, OptionalLong until) {
  public static final String RANDOM = "random";

  private static final Pattern TIMES = Pattern.compile("(.*)@(\\d{1,15})(?:-(\\d{1,15}))?");
  private static final int MOST_NODES_FOR_ALL_PARTITIONS = 12;

  /**
   * Reads {@code WHERE[@FROM[-UNTIL]]}.
   *
   * @param recovers whether it ends even though the text gives no end
   */
  public static Outage parse(Kind kind, String text, boolean recovers) {
    Matcher times = TIMES.matcher(text);
    if (!times.matches()) {
      return new Outage(kind, text, OptionalLong.empty(), recovers, OptionalLong.empty());
    }
    OptionalLong from = OptionalLong.of(Long.parseLong(times.group(2)));
    if (times.group(3) == null) {
      return new Outage(kind, times.group(1), from, recovers, OptionalLong.empty());
    }
    long until = Long.parseLong(times.group(3));
    if (until < from.getAsLong()) {
      throw new BadInputException("--" + kind.text() + " " + text + " ends before it begins");
    }
    return new Outage(kind, times.group(1), from, true, OptionalLong.of(until));
  }

  /** The incident that ends it. */
  Kind ending() {
    return switch (kind) {
      case CRASH -> Kind.RESTART;
      case CUT -> Kind.MEND;
      default -> Kind.HEAL;
    };
  }

  /** Its beginning and perhaps its end, with what is open drawn for a run of so many ticks. */
  List<Incident> draw(Network network, SplittableRandom random, long ticks) {
    List<Integer> victims = isRandom(network) ? drawVictims(network, random) : named(network);
    long start = from.orElseGet(() -> random.nextLong(ticks + 1));
    Incident beginning = new Incident(start, kind, victims);
    if (!ends) {
      return List.of(beginning);
    }
    long end = until.orElseGet(() -> start + 1 + random.nextLong(ticks + 1));
    return List.of(beginning, new Incident(end, ending(), victims));
  }

  /** Every group of nodes that it could befall. */
  List<List<Integer>> possibleVictims(Network network) {
    if (!isRandom(network)) {
      return List.of(named(network));
    }
    return switch (kind) {
      case CRASH -> network.nodes().mapToObj(List::of).toList();
      case CUT ->
          network
              .nodes()
              .boxed()
              .flatMap(a -> neighbours(network, a).filter(b -> a < b).mapToObj(b -> List.of(a, b)))
              .toList();
      default -> allSides(network);
    };
  }

  private static List<List<Integer>> allSides(Network network) {
    if (network.size() > MOST_NODES_FOR_ALL_PARTITIONS) {
      throw new BadInputException(network.size() + " nodes have too many partitions to try all");
    }
    return IntStream.range(1, 1 << (network.size() - 1))
        .mapToObj(bits -> network.nodes().filter(node -> (bits >> node & 1) == 1).boxed().toList())
        .toList();
  }

  private boolean isRandom(Network network) {
    if (!where.equalsIgnoreCase(RANDOM) || network.names().contains(where)) {
      return false;
    }
    if (kind != Kind.CRASH
        && network.nodes().allMatch(node -> neighbours(network, node).findAny().isEmpty())) {
      throw new BadInputException("--" + kind.text() + " needs a network with a link");
    }
    return true;
  }

  private List<Integer> drawVictims(Network network, SplittableRandom random) {
    int first = random.nextInt(network.size());
    if (kind == Kind.CRASH) {
      return List.of(first);
    }
    int[] others = neighbours(network, first).toArray();
    while (others.length == 0) {
      first = random.nextInt(network.size());
      others = neighbours(network, first).toArray();
    }
    int second = others[random.nextInt(others.length)];
    if (kind == Kind.CUT) {
      return List.of(first, second);
    }
    List<Integer> side = new ArrayList<>();
    for (int node = 0; node < network.size(); node++) {
      if (node == first || (node != second && random.nextBoolean())) {
        side.add(node);
      }
    }
    return side;
  }

  private List<Integer> named(Network network) {
    List<Integer> nodes = network.findAll(where).stream().distinct().toList();
    String option = "--" + kind.text() + " " + where;
    if (kind == Kind.CRASH && nodes.size() != 1) {
      throw new BadInputException(option + ": name one node; repeat the option for more");
    }
    if (kind == Kind.CUT
        && (nodes.size() != 2
            || neighbours(network, nodes.get(0)).noneMatch(node -> node == nodes.get(1)))) {
      throw new BadInputException(option + ": name two nodes that are neighbours in this run");
    }
    return nodes;
  }

  private static IntStream neighbours(Network network, int node) {
    return IntStream.range(0, network.ports(node))
        .map(port -> network.neighbour(node, port))
        .filter(other -> other != node)
        .distinct();
  }
}
