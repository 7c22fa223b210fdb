package frond.protocols.api;

import frond.protocols.runtime.Actor;
import frond.protocols.runtime.Explainer;
import frond.protocols.runtime.GlobalState;
import frond.protocols.runtime.Network;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.function.LongFunction;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The processes for one run, and its observer. The observer is the lambdas given here: they hold
 * the processes, and so see the true global state.
 */
public final class Trial<M> {
  private final Network network;
  private final List<? extends Actor<M>> actors;
  private final List<Consumer<GlobalState<M>>> watchers = new ArrayList<>();
  private final List<Property<M>> safety = new ArrayList<>();
  private final List<Property<M>> liveness = new ArrayList<>();
  private Predicate<GlobalState<M>> goal = state -> false;
  private Function<GlobalState<M>, Report> report = state -> Report.EMPTY;
  private Supplier<List<String>> introduction = List::of;
  private Function<M, String> wording = message -> String.valueOf(message).replace("[]", "");
  private LongFunction<String> amounts = Long::toString;
  private @Nullable IntFunction<Object> nodeState;

  /** The processes are listed by node. */
  public Trial(Network network, List<? extends Actor<M>> actors) {
    this.network = network;
    this.actors = actors;
  }

  /** Adds a safety property: it must hold after every step. */
  public Trial<M> always(String name, Predicate<GlobalState<M>> holds) {
    return always(name, holds, () -> "");
  }

  public Trial<M> always(String name, Predicate<GlobalState<M>> holds, Supplier<String> evidence) {
    safety.add(new Property<>(name, holds, evidence));
    return this;
  }

  /** Adds a liveness property: it must hold when the run ends. */
  public Trial<M> eventually(String name, Predicate<GlobalState<M>> holds) {
    return eventually(name, holds, () -> "");
  }

  public Trial<M> eventually(
      String name, Predicate<GlobalState<M>> holds, Supplier<String> evidence) {
    liveness.add(new Property<>(name, holds, evidence));
    return this;
  }

  /** Lets the observer keep books: this runs after every step, before the properties are judged. */
  public Trial<M> watching(Consumer<GlobalState<M>> watcher) {
    watchers.add(watcher);
    return this;
  }

  /** Ends a run that never falls silent, such as a token ring's, once its work is done. */
  public Trial<M> until(Predicate<GlobalState<M>> done) {
    goal = done;
    return this;
  }

  /** Says what the run computed. This must also work on a run that broke off. */
  public Trial<M> reporting(Function<GlobalState<M>, Report> result) {
    report = result;
    return this;
  }

  /** Gives lines to print before the steps, such as the state at the outset. */
  public Trial<M> introducedBy(Supplier<List<String>> lines) {
    introduction = lines;
    return this;
  }

  /**
   * Says how a message reads in a log. A replay finds messages by this, so it must tell them apart.
   */
  public Trial<M> wordedBy(Function<M, String> text) {
    wording = text;
    return this;
  }

  /** Says how the lengths or capacities that the processes keep read in an explanation. */
  public Trial<M> measuredBy(LongFunction<String> text) {
    amounts = text;
    return this;
  }

  /**
   * Gives an immutable value that is the whole state of a node. Without it, an exhaustive search
   * takes two states for the same only if each node has seen the same events in the same order, so
   * it never finishes where a message can go round and round.
   */
  public Trial<M> comparingStatesBy(IntFunction<Object> stateOfNode) {
    nodeState = stateOfNode;
    return this;
  }

  public Network network() {
    return network;
  }

  public List<? extends Actor<M>> actors() {
    return actors;
  }

  public List<Consumer<GlobalState<M>>> watchers() {
    return List.copyOf(watchers);
  }

  public List<Property<M>> safety() {
    return List.copyOf(safety);
  }

  public List<Property<M>> liveness() {
    return List.copyOf(liveness);
  }

  public boolean isDone(GlobalState<M> state) {
    return goal.test(state);
  }

  public Report report(GlobalState<M> state) {
    return report.apply(state);
  }

  public List<String> introduction() {
    return introduction.get();
  }

  public String text(M message) {
    return wording.apply(message);
  }

  /** Call it before the processes start. */
  public Explainer explainer() {
    return new Explainer(network, actors, amounts);
  }

  public Optional<IntFunction<Object>> nodeState() {
    return Optional.ofNullable(nodeState);
  }
}
