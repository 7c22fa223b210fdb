package frond.protocols.setup;

import frond.protocols.api.Input;
import frond.protocols.api.Option;
import frond.topologies.model.Topology;

/** A connected network, and the one node that starts the work. */
public record Rooted(Topology topology, int root) {
  public static final Option ROOT =
      new Option("--root", "NODE", "The node that starts (default: the first).");

  /** The root that the user names, and its part of the input. */
  public static Rooted read(Input input) {
    Topology whole = input.topology();
    int root = input.value(ROOT).map(whole::requireNode).orElse(0);
    Topology part = Part.around(root, whole, input);
    return new Rooted(part, part.requireNode(whole.nodeName(root)));
  }
}
