package frond.topologies.formats;

import frond.topologies.model.Arc;
import frond.topologies.model.Coordinates.Geographic;
import frond.topologies.model.Coordinates.Planar;
import frond.topologies.model.Link;
import frond.topologies.model.Node;
import frond.topologies.read.Vocabulary;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** All that a node or a link holds, as attributes whose values are texts, doubles or true. */
public final class Description {
  private Description() {}

  public static Map<String, Object> of(Node node) {
    Map<String, Object> values = new LinkedHashMap<>();
    if (node.role() == Node.Role.HOST) {
      values.put(Vocabulary.ROLE, Vocabulary.HOST);
    }
    if (node.coordinates() instanceof Geographic place) {
      values.put(Vocabulary.LATITUDE, place.latitude());
      values.put(Vocabulary.LONGITUDE, place.longitude());
    } else if (node.coordinates() instanceof Planar point) {
      values.put(Vocabulary.X, point.x());
      values.put(Vocabulary.Y, point.y());
    }
    node.attributes().forEach((key, text) -> values.put(Vocabulary.ATTRIBUTE_PREFIX + key, text));
    return values;
  }

  public static Map<String, Object> of(Link link) {
    Map<String, Object> values = new LinkedHashMap<>();
    put(values, Vocabulary.SOURCE_PORT, link.a().portName());
    put(values, Vocabulary.TARGET_PORT, link.b().portName());
    put(values, "", link.forward());
    Arc backward = link.backward();
    if (backward == null) {
      values.put(Vocabulary.ONE_WAY, true);
    } else if (!backward.equals(link.forward())) {
      values.put(Vocabulary.ASYMMETRIC, true);
      put(values, Vocabulary.BACK, backward);
    }
    return values;
  }

  private static void put(Map<String, Object> values, String prefix, Arc arc) {
    put(values, prefix + Vocabulary.WEIGHT, arc.weight());
    put(values, prefix + Vocabulary.DELAY, arc.delaySeconds());
    put(values, prefix + Vocabulary.BANDWIDTH, arc.bitsPerSecond());
  }

  private static void put(Map<String, Object> values, String key, @Nullable Object value) {
    if (value != null) {
      values.put(key, value);
    }
  }
}
