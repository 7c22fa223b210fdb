package frond.topologies.read;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Gives every node a name of its own: its label, else its id, and "label#id" for a shared label.
 */
final class Naming {
  private static final Set<String> PLACEHOLDERS = Set.of("", "?", "None");

  private Naming() {}

  static List<String> distinctNames(List<NodeDraft> nodes, Notes notes) {
    if (nodes.stream().allMatch(node -> node.givenLabel() == null)) {
      return nodes.stream().map(NodeDraft::id).toList();
    }
    List<String> wanted = new ArrayList<>();
    List<String> unlabelled = new ArrayList<>();
    Map<String, Integer> uses = new HashMap<>();
    for (NodeDraft node : nodes) {
      String given = node.givenLabel();
      String name = given == null ? "" : given.strip().replaceAll("\\s+", " ");
      if (PLACEHOLDERS.contains(name)) {
        name = node.id();
        unlabelled.add(name);
      }
      wanted.add(name);
      uses.merge(name, 1, Integer::sum);
    }
    Set<String> taken = new HashSet<>(wanted);
    List<String> names = new ArrayList<>();
    List<String> renamed = new ArrayList<>();
    for (NodeDraft node : nodes) {
      String name = wanted.get(node.number());
      if (uses.getOrDefault(name, 0) > 1) {
        do {
          name += "#" + node.id();
        } while (!taken.add(name));
        renamed.add(name);
      }
      names.add(name);
    }
    notes.list("nodes without a label, named by their id", unlabelled);
    notes.list("nodes that share a label, renamed with their id", renamed);
    return names;
  }
}
