package frond.emulator.file;

import frond.emulator.hardware.Time;
import frond.topologies.model.Topology;
import frond.topologies.support.BadInputException;
import frond.topologies.text.Place;
import frond.topologies.text.Quantity;
import frond.topologies.text.Source;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/** Values as people type them, in files and on the command line. */
public final class Values {
  private static final double MOST_EXACT = 0x1p53;

  private Values() {}

  /** A {@link Time} such as {@code 1.5ms}. Only 0 needs no unit, unless {@code unit} gives one. */
  public static long time(Place place, String text, String unit) {
    boolean bare = unit.isEmpty() && text.matches("[-+\\d.,eE]+");
    if (!text.matches("[-+]?[.,]?\\d.*")) {
      throw place.bad(
          "the time " + Source.quote(text) + " is not a number with a unit, such as 5ms");
    }
    double seconds = Quantity.DELAY.parse(place, text, bare ? "s" : unit);
    if (bare && seconds != 0) {
      throw place.bad("the time " + Source.quote(text) + " needs a unit: s, ms, us or ns");
    }
    return blaming(place, () -> Time.ofSeconds(seconds));
  }

  /** A whole number from 0 up, which may be written as {@code 1e6}. */
  public static long count(Place place, String what, String text) {
    double value = place.number(what, text);
    if (value < 0 || value > MOST_EXACT || value != Math.rint(value)) {
      throw place.bad(
          "the %s %s is not a whole number from 0 to 2^53".formatted(what, Source.quote(text)));
    }
    return (long) value;
  }

  public static int node(Place place, Topology topology, String name) {
    return blaming(place, () -> topology.requireNode(name));
  }

  /** The links between two nodes, in the topology's order; there is at least one. */
  public static List<Integer> links(Place place, Topology topology, String one, String other) {
    int from = node(place, topology, one);
    int to = node(place, topology, other);
    List<Integer> links =
        IntStream.range(0, topology.degree(from))
            .filter(port -> topology.neighbour(from, port) == to)
            .mapToObj(port -> topology.linkOf(topology.channel(from, port)))
            .toList();
    if (links.isEmpty()) {
      throw place.bad("no link joins " + Source.quote(one) + " and " + Source.quote(other));
    }
    return links;
  }

  /** Adds the place to whatever is wrong with a value. */
  static <T> T blaming(Place place, Supplier<T> value) {
    try {
      return value.get();
    } catch (BadInputException e) {
      throw place.bad(String.valueOf(e.getMessage()));
    }
  }
}
