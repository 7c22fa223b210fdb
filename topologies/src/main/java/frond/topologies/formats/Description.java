package frond.topologies.formats;

import frond.topologies.model.Arc;
import frond.topologies.model.Coordinates.Geographic;
import frond.topologies.model.Coordinates.Planar;
import frond.topologies.model.Link;
import frond.topologies.model.Node;
import frond.topologies.read.Keys;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** All that a node or a link holds, as attributes whose values are texts, doubles or true. */
public final class Description {
  private Description() {}

  public static Map<String, Object> of(Node node) {
    Map<String, Object> values = new LinkedHashMap<>();
    if (node.role() == Node.Role.HOST) {
      values.put(Keys.ROLE, Keys.HOST);
    }
    if (node.coordinates() instanceof Geographic place) {
      values.put(Keys.LATITUDE, place.latitude());
      values.put(Keys.LONGITUDE, place.longitude());
    } else if (node.coordinates() instanceof Planar point) {
      values.put(Keys.X, point.x());
      values.put(Keys.Y, point.y());
    }
    node.attributes().forEach((key, text) -> values.put(Keys.ATTRIBUTE_PREFIX + key, text));
    return values;
  }

  public static Map<String, Object> of(Link link) {
    Map<String, Object> values = new LinkedHashMap<>();
    put(values, Keys.SOURCE_PORT, link.a().portName());
    put(values, Keys.TARGET_PORT, link.b().portName());
    put(values, "", link.forward());
    Arc backward = link.backward();
    if (backward == null) {
      values.put(Keys.ONE_WAY, true);
    } else if (!backward.equals(link.forward())) {
      values.put(Keys.ASYMMETRIC, true);
      put(values, Keys.BACK, backward);
    }
    return values;
  }

  private static void put(Map<String, Object> values, String prefix, Arc arc) {
    put(values, prefix + Keys.WEIGHT, arc.weight());
    put(values, prefix + Keys.DELAY, arc.delaySeconds());
    put(values, prefix + Keys.BANDWIDTH, arc.bitsPerSecond());
  }

  private static void put(Map<String, Object> values, String key, @Nullable Object value) {
    if (value != null) {
      values.put(key, value);
    }
  }
}
