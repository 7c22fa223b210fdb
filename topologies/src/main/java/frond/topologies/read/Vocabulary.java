package frond.topologies.read;

import frond.topologies.model.Arc;
import frond.topologies.model.Coordinates.Geographic;
import frond.topologies.model.Coordinates.Planar;
import frond.topologies.read.Attributes.Value;
import frond.topologies.read.LinkDraft.Direction;
import frond.topologies.read.LinkDraft.End;
import frond.topologies.text.Numbers;
import frond.topologies.text.Quantity;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;

/**
 * What attributes mean. GML, GraphML, DOT and JSON leave that open, so they all share this.
 *
 * <p>A graph's {@code delay_unit}, {@code capacity_unit} and the like give the unit of that key's
 * bare numbers. {@code NaN}, which igraph writes for a missing number, is no value.
 */
public final class Vocabulary {
  // The keys under which frond writes all that a topology holds, and reads it back.
  public static final String ROLE = "role";
  public static final String HOST = "host";
  public static final String LATITUDE = "latitude";
  public static final String LONGITUDE = "longitude";
  public static final String X = "x";
  public static final String Y = "y";

  /** Goes before the key of each of a node's further attributes. */
  public static final String ATTRIBUTE_PREFIX = "attributes.";

  public static final String WEIGHT = "weight";
  public static final String DELAY = "delaySeconds";
  public static final String BANDWIDTH = "bitsPerSecond";
  public static final String SOURCE_PORT = "sourcePort";
  public static final String TARGET_PORT = "targetPort";
  public static final String ONE_WAY = "oneWay";

  /** True if the way back has values of its own, under keys that start with {@link #BACK}. */
  public static final String ASYMMETRIC = "asymmetric";

  public static final String BACK = "back_";

  private static final Set<String> HOST_WORDS = Set.of(HOST, "server", "oob-server", "hca");
  private static final List<String> KEPT = List.of("dpid", "ip", "mac");

  private final Draft draft;
  private final Attributes graph;

  /** Fills {@code draft}. The {@code graph}'s own attributes may state units. */
  public Vocabulary(Draft draft, Attributes graph) {
    this.draft = draft;
    this.graph = graph;
  }

  /** Gives a node its role, its coordinates and the attributes that other tools need back. */
  public void describe(NodeDraft node, Attributes attributes) {
    for (String key : List.of(ROLE, "type", "kind", "function", "device_type", "node_type")) {
      if (HOST_WORDS.contains(attributes.text(key).orElse("").toLowerCase(Locale.ROOT))) {
        node.makeHost();
      }
    }
    if (isSet(attributes, "isHost")) {
      node.makeHost();
    }
    locate(node, attributes);
    KEPT.forEach(key -> attributes.text(key).ifPresent(text -> node.attribute(key, text)));
    for (Value value : attributes.all()) {
      if (value.key().startsWith(ATTRIBUTE_PREFIX)) {
        node.attribute(value.key().substring(ATTRIBUTE_PREFIX.length()), value.text());
      }
    }
  }

  private void locate(NodeDraft node, Attributes attributes) {
    Optional<Double> north = coordinate(attributes, LATITUDE, "lat");
    Optional<Double> east = coordinate(attributes, LONGITUDE, "lon", "lng", "long");
    Optional<Double> x = coordinate(attributes, X, "graphics.x", "pos.0");
    Optional<Double> y = coordinate(attributes, Y, "graphics.y", "pos.1");
    if (north.isPresent() && east.isPresent()) {
      boolean onEarth = Math.abs(north.get()) <= 90 && Math.abs(east.get()) <= 360;
      node.locate(
          onEarth ? new Geographic(north.get(), east.get()) : new Planar(east.get(), north.get()));
    } else if (x.isPresent() && y.isPresent()) {
      node.locate(new Planar(x.get(), y.get()));
    }
  }

  private static Optional<Double> coordinate(Attributes attributes, String... keys) {
    return attributes.first(keys).filter(v -> Numbers.isPlain(v.text().strip())).map(Value::number);
  }

  /** Adds a link. Its attributes may override the ports and the direction given here. */
  public void link(End from, End to, Direction direction, Attributes attributes) {
    Arc forward = arc(attributes, "");
    // Mininet numbers the ends as it was given them, whichever NetworkX then calls the source.
    boolean swapped = attributes.text("node1").filter(to.id()::equals).isPresent();
    draft.add(
        new LinkDraft(
            attributes.first(weightKeys("")).map(Value::place).orElse(attributes.place()),
            withPort(from, attributes.text(SOURCE_PORT, "src_port", swapped ? "port2" : "port1")),
            withPort(to, attributes.text(TARGET_PORT, "dst_port", swapped ? "port1" : "port2")),
            isSet(attributes, ONE_WAY) ? Direction.ONE_WAY : direction,
            forward,
            isSet(attributes, ASYMMETRIC) ? arc(attributes, BACK) : forward));
  }

  private static End withPort(End end, Optional<String> port) {
    return port.map(name -> new End(end.id(), name)).orElse(end);
  }

  private static boolean isSet(Attributes attributes, String key) {
    return attributes.first(key).filter(Value::isTrue).isPresent();
  }

  private static String[] weightKeys(String prefix) {
    return prefixed(prefix, "cost", WEIGHT, "metric");
  }

  private static String[] prefixed(String prefix, String... keys) {
    return prefix.isEmpty()
        ? keys
        : List.of(keys).stream().map(key -> prefix + key).toArray(String[]::new);
  }

  private Arc arc(Attributes attributes, String prefix) {
    Optional<Double> weight = attributes.amount(weightKeys(prefix)).map(Value::number);
    if (weight.isEmpty() && attributes.first(weightKeys(prefix)).isPresent()) {
      draft.notes().add(Notes.MISSING_WEIGHTS);
    }
    Optional<Double> delay =
        attributes
            .amount(prefix + DELAY)
            .map(value -> Quantity.DELAY.parse(value.place(), value.text(), "s"))
            .or(
                () ->
                    attributes
                        .amount(prefixed(prefix, "delay", "latency"))
                        .flatMap(value -> amount(Quantity.DELAY, value)));
    Optional<Double> bandwidth =
        attributes
            .amount(prefixed(prefix, BANDWIDTH, "LinkSpeedRaw"))
            .map(value -> Quantity.BANDWIDTH.parse(value.place(), value.text(), "bit/s"))
            .or(
                () ->
                    attributes
                        .amount(prefixed(prefix, "bandwidth", "capacity", "bw"))
                        .flatMap(value -> amount(Quantity.BANDWIDTH, value)))
            .filter(rate -> rate > 0);
    Arc arc = new Arc(weight.orElse(null), delay.orElse(null), bandwidth.orElse(null));
    return arc.equals(Arc.PLAIN) ? Arc.PLAIN : arc;
  }

  /** A value under a key that tools use freely, so that a word such as "high" is no error. */
  private Optional<Double> amount(Quantity quantity, Value value) {
    if (Character.isLetter(value.text().charAt(0))) {
      draft.notes().add("values of '" + value.key() + "' that are no numbers are left out");
      return Optional.empty();
    }
    Optional<String> unit = graph.text(value.key() + "_unit");
    if (unit.isEmpty() && Numbers.isPlain(value.text())) {
      draft.notes().add("'%s' is taken to be in %s".formatted(value.key(), quantity.usualUnit()));
    }
    return Optional.of(
        quantity.parse(value.place(), value.text(), unit.orElse(quantity.usualUnit())));
  }
}
