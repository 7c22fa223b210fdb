package frond.protocols.testing;

import static org.assertj.core.api.Assertions.assertThat;

import frond.protocols.api.Algorithm;
import frond.protocols.api.Input;
import frond.protocols.check.Checker;
import frond.protocols.check.Environment;
import frond.protocols.check.Outage;
import frond.protocols.check.Outcome;
import frond.protocols.check.Survey;
import frond.protocols.runtime.Conditions;
import frond.protocols.runtime.Conditions.Mishap;
import frond.protocols.runtime.Kind;
import frond.topologies.model.Topology;
import frond.topologies.support.Progress;
import frond.topologies.testing.TestTopologies;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import org.jgrapht.Graph;
import org.jgrapht.graph.DirectedWeightedMultigraph;

/** An algorithm, an input and an environment, put together briefly. */
public record Checks(Algorithm algorithm, Input input, Environment environment) {
  private static final List<Algorithm> ALL = Algorithm.all();
  private static final long MOST_STATES = 200_000;

  public static Checks of(String name, String input) {
    return of(name, Input.of(input));
  }

  public static Checks of(String name, Topology topology) {
    return of(name, Input.of(topology));
  }

  private static Checks of(String name, Input input) {
    return of(ALL.stream().filter(each -> each.name().equals(name)).findAny().orElseThrow(), input);
  }

  public static Checks of(Algorithm algorithm, Input input) {
    return new Checks(algorithm, input, Environment.usualFor(algorithm));
  }

  /** A connected network with parallel links, and weights from 0 that differ by direction. */
  public static Topology randomNetwork(int seed) {
    Random random = new Random(seed * 7919L);
    Topology shape = TestTopologies.connected(random, 2 + random.nextInt(12), random.nextInt(16));
    return TestTopologies.weighted(shape, random, 5);
  }

  /** The same network for JGraphT, whose edges are the channels that carry. */
  public static Graph<Integer, Integer> graphOf(Topology topology) {
    Graph<Integer, Integer> graph = new DirectedWeightedMultigraph<>(null, null);
    IntStream.range(0, topology.nodeCount()).forEach(graph::addVertex);
    for (int channel = 0; channel < topology.channelCount(); channel++) {
      if (topology.carries(channel)) {
        graph.addEdge(topology.tail(channel), topology.head(channel), channel);
        graph.setEdgeWeight(channel, topology.arc(channel).weight());
      }
    }
    return graph;
  }

  /** A value within a run's result. */
  public static Object field(Outcome run, String... path) {
    Object value = run.report().fields();
    for (String key : path) {
      value = ((Map<?, ?>) value).get(key);
    }
    return value;
  }

  public Checks with(String option, Object value) {
    return new Checks(algorithm, input.with(option, value), environment);
  }

  public Checks under(Conditions conditions) {
    return new Checks(algorithm, input, environment.with(conditions));
  }

  public Checks losing(int most) {
    return under(environment.conditions().withLoss(new Mishap(0.1, most)));
  }

  public Checks duplicating(int most) {
    return under(environment.conditions().withDuplication(new Mishap(0.1, most)));
  }

  public Checks suffering(Kind kind, String text) {
    return new Checks(algorithm, input, environment.with(Outage.parse(kind, text, false)));
  }

  public Checks recoveringFrom(Kind kind, String text) {
    return new Checks(algorithm, input, environment.with(Outage.parse(kind, text, true)));
  }

  public Checker checker() {
    return new Checker(algorithm, algorithm.read(input), environment);
  }

  public Outcome passes(long seed) {
    Outcome run = checker().run(seed, Checker.LONGEST_TRACE);
    assertThat(run.violation()).isEmpty();
    return run;
  }

  public Survey passesSeeds(int count) {
    assertThat(environment.breaches(algorithm)).isEmpty();
    Survey survey = checker().trySeeds(1, count, Progress.NONE);
    assertThat(survey.failure()).isEmpty();
    return survey;
  }

  public Survey passesAllSchedules() {
    assertThat(environment.breaches(algorithm)).isEmpty();
    Survey survey = checker().exhaust(1, MOST_STATES, Progress.NONE);
    assertThat(survey.failure()).isEmpty();
    assertThat(survey.complete()).as("complete after %d states", survey.tried()).isTrue();
    return survey;
  }

  /** The shrunk failure of some seed. */
  public Outcome failsSomeSeed() {
    return checker().trySeeds(1, 2_000, Progress.NONE).failure().orElseThrow();
  }

  public Outcome failsSomeSchedule() {
    return checker().exhaust(1, MOST_STATES, Progress.NONE).failure().orElseThrow();
  }
}
