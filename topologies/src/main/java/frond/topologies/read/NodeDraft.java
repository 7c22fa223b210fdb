package frond.topologies.read;

import frond.topologies.model.Coordinates;
import frond.topologies.model.Node;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * A node while its file is being read. Links know it by its id; users will know it by its label.
 */
public final class NodeDraft {
  private final String id;
  private final int number;
  private final Map<String, String> attributes = new TreeMap<>();
  private @Nullable String label;
  private Node.Role role = Node.Role.SWITCH;
  private @Nullable Coordinates coordinates;

  NodeDraft(String id, int number) {
    this.id = id;
    this.number = number;
  }

  public void label(String text) {
    label = text;
  }

  public void makeHost() {
    role = Node.Role.HOST;
  }

  public void locate(Coordinates where) {
    coordinates = where;
  }

  public void attribute(String key, String value) {
    attributes.put(key, value);
  }

  String id() {
    return id;
  }

  int number() {
    return number;
  }

  @Nullable String givenLabel() {
    return label;
  }

  Node toNode(String name) {
    return new Node(name, role, coordinates, attributes);
  }
}
