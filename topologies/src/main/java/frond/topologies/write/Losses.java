package frond.topologies.write;

import frond.topologies.formats.Format;
import frond.topologies.model.Arc;
import frond.topologies.model.Node;
import frond.topologies.model.Topology;
import frond.topologies.read.Loaded;
import frond.topologies.read.Notes;
import frond.topologies.read.ReadOptions;
import frond.topologies.support.BadInputException;
import frond.topologies.text.Source;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Finds what a conversion loses by reading its text back, so no writer is taken at its word. */
public final class Losses {
  @FunctionalInterface
  private interface Aspect {
    @Nullable Object of(Topology topology, int channel);
  }

  private final Topology before;
  private final Topology after;
  private final Notes notes = new Notes();

  private Losses(Topology before, Topology after) {
    this.before = before;
    this.after = after;
  }

  /** What {@code text} does not hold of {@code original}, in words for the user. */
  public static List<String> of(Loaded original, String text) {
    Topology before = original.topology();
    Source source = Source.of("the result", text);
    Format format = Format.of(source);
    boolean oneWay = before.links().stream().anyMatch(link -> link.backward() == null);
    Losses losses;
    try {
      losses = new Losses(before, format.read(source, new ReadOptions(oneWay, true, 0)).topology());
    } catch (BadInputException e) {
      throw BadInputException.in(before.name(), "this format cannot hold it: " + e.getMessage());
    }
    losses.compareNodes();
    losses.compareLinks();
    if (oneWay && format == Format.EDGE_LIST) {
      losses.notes.add("one-way links stay one-way only if the result is read with --directed");
    }
    original.demands().ifPresent(d -> losses.notes.count("demands, left out", d.pairs().size()));
    return losses.notes.all();
  }

  private void compareNodes() {
    notes.list(
        "nodes that are left out or renamed",
        before.nodes().stream().map(Node::name).filter(n -> after.findNode(n).isEmpty()).toList());
    compareNodes("hosts that become switches", Node::role);
    compareNodes("nodes that lose their coordinates", Node::coordinates);
    compareNodes("nodes that lose attributes", Node::attributes);
  }

  private void compareNodes(String what, Function<Node, @Nullable Object> aspect) {
    List<String> changed = new ArrayList<>();
    for (Node node : before.nodes()) {
      int twin = after.findNode(node.name()).orElse(-1);
      if (twin >= 0 && !Objects.equals(aspect.apply(node), aspect.apply(after.node(twin)))) {
        changed.add(node.name());
      }
    }
    notes.list(what, changed);
  }

  private void compareLinks() {
    long missing = lost((topology, channel) -> null);
    notes.count("link directions that are left out or renamed", missing);
    compareArcs("weight", Arc::weight, missing);
    compareArcs("delay", Arc::delaySeconds, missing);
    compareArcs("bandwidth", Arc::bitsPerSecond, missing);
    notes.count("ports that lose their name", lost(Topology::portName) - missing);
  }

  private void compareArcs(String what, Function<Arc, @Nullable Double> value, long missing) {
    long changed = lost((topology, channel) -> value.apply(topology.arc(channel))) - missing;
    notes.count("link directions that lose their " + what, changed);
  }

  /** How many channels have no twin between the same names with the same aspect. */
  private long lost(Aspect aspect) {
    Map<List<@Nullable Object>, Integer> balance = new HashMap<>();
    tally(before, aspect, 1, balance);
    tally(after, aspect, -1, balance);
    return balance.values().stream().mapToLong(count -> Math.max(0, count)).sum();
  }

  private static void tally(
      Topology topology, Aspect aspect, int sign, Map<List<@Nullable Object>, Integer> balance) {
    for (int channel :
        IntStream.range(0, topology.channelCount()).filter(topology::carries).toArray()) {
      String from = topology.nodeName(topology.tail(channel));
      String to = topology.nodeName(topology.head(channel));
      balance.merge(Arrays.asList(from, to, aspect.of(topology, channel)), sign, Integer::sum);
    }
  }
}
