package frond.topologies.model;

import java.util.Collections;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * A switch, or a host, which never forwards.
 *
 * @param attributes what a file says that other tools need back, such as a GUID or a datapath id
 */
public record Node(
    String name, Role role, @Nullable Coordinates coordinates, Map<String, String> attributes) {
  /** What a node does with packets that are not its own. */
  public enum Role {
    SWITCH,
    HOST
  }

  public Node {
    attributes =
        attributes.isEmpty() ? Map.of() : Collections.unmodifiableMap(new TreeMap<>(attributes));
  }

  public static Node ofSwitch(String name) {
    return new Node(name, Role.SWITCH, null, Map.of());
  }

  public static Node ofHost(String name) {
    return new Node(name, Role.HOST, null, Map.of());
  }
}
