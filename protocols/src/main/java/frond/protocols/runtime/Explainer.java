package frond.protocols.runtime;

import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.LongFunction;

/** Adds the reasons and the variables of the processes to the steps that a recorder writes down. */
public final class Explainer {
  private final List<? extends Actor<?>> actors;
  private final List<Variables> variables;
  private final List<Map<String, String>> initial = new ArrayList<>();
  private final List<String> lines = new ArrayList<>();

  /**
   * Reads the processes before they start.
   *
   * @param amounts see {@link Notation#amount}
   */
  public Explainer(Network network, List<? extends Actor<?>> actors, LongFunction<String> amounts) {
    this.actors = actors;
    variables =
        network.nodes().mapToObj(n -> new Variables(new Notation(network, n, amounts))).toList();
    network.nodes().forEach(node -> initial.add(read(node)));
  }

  /** Each node's variables before its first recorded step. */
  public List<Map<String, String>> initialVariables() {
    return List.copyOf(initial);
  }

  void explain(int node, Function<Notation, String> reason) {
    add(reason.apply(variables.get(node).notation()));
  }

  void add(String line) {
    lines.add(line);
  }

  /** Completes a step of this node. */
  Step explained(Step step, int node) {
    Step whole = step.withExplanation(lines, read(node));
    lines.clear();
    return whole;
  }

  /** A start that sends and says nothing is no step, so what it has set counts as initial. */
  void skipStart(int node) {
    Map<String, String> merged = new LinkedHashMap<>(initial.get(node));
    merged.putAll(read(node));
    initial.set(node, Collections.unmodifiableMap(merged));
    lines.clear();
  }

  private Map<String, String> read(int node) {
    return variables.get(node).read(actors.get(node));
  }
}
