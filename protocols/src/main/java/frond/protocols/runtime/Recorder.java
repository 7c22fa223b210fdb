package frond.protocols.runtime;

import frond.protocols.runtime.Step.Send;
import it.unimi.dsi.fastutil.ints.Int2IntOpenHashMap;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Writes down the first steps of a run. */
public final class Recorder<M> {
  private final Network network;
  private final Function<? super M, String> wording;
  private final int mostSteps;
  private final @Nullable Explainer explainer;
  private final List<Step> steps = new ArrayList<>();
  private final Int2IntOpenHashMap causeBySlot = new Int2IntOpenHashMap();
  private final List<Send> sends = new ArrayList<>();
  private final List<String> notes = new ArrayList<>();
  private @Nullable Step open; // the step under way, so far without its sends and notes
  private int openNode;
  private boolean full;

  /** Without an explainer, steps have no explanation and no variables. */
  public Recorder(
      Network network,
      Function<? super M, String> wording,
      int mostSteps,
      @Nullable Explainer explainer) {
    this.network = network;
    this.wording = wording;
    this.mostSteps = mostSteps;
    this.explainer = explainer;
  }

  /** The steps so far. Call it between steps. */
  public List<Step> steps() {
    close();
    return List.copyOf(steps);
  }

  /** Whether steps were left out for lack of room. */
  public boolean isFull() {
    return full;
  }

  @Nullable Explainer explainer() {
    return explainer;
  }

  /** Opens a step that involves no port, and says whether there was room for it. */
  boolean local(long time, Kind kind, int node, @Nullable M alarm, List<Integer> group) {
    String text = alarm == null ? null : wording.apply(alarm);
    List<String> names = group.stream().map(network::name).toList();
    String name = network.name(node);
    return open(node, Step.of(time, kind, name, null, null, text, null, null, names));
  }

  /** Opens a step in which something comes in by a port, and says whether there was room. */
  boolean arrival(long time, Kind kind, int node, int port, @Nullable M message, int slot) {
    close();
    Integer cause = message == null ? null : causeBySlot.get(slot);
    return open(
        node,
        Step.of(
            time,
            kind,
            network.name(node),
            network.name(network.neighbour(node, port)),
            port,
            message == null ? null : wording.apply(message),
            cause,
            cause == null ? null : steps.get(cause).time(),
            List.of()));
  }

  void sent(int slot, int to, M message) {
    causeBySlot.put(slot, steps.size());
    sends.add(new Send(network.name(to), wording.apply(message)));
  }

  void note(Supplier<String> text) {
    String note = text.get();
    notes.add(note);
    if (explainer != null) {
      explainer.add(note);
    }
  }

  private boolean open(int node, Step step) {
    close();
    openNode = node;
    full = steps.size() == mostSteps;
    open = full ? null : step;
    return !full;
  }

  private void close() {
    Step step = open;
    if (step == null) {
      return;
    }
    if (step.kind() != Kind.START || !sends.isEmpty() || !notes.isEmpty()) {
      Step whole = step.withEffects(sends, notes);
      steps.add(explainer == null ? whole : explainer.explained(whole, openNode));
    } else if (explainer != null) {
      explainer.skipStart(openNode);
    }
    open = null;
    sends.clear();
    notes.clear();
  }
}
