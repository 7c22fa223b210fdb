package frond.protocols.deadlock;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatNoException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import frond.protocols.deadlock.Samples.Variant;
import frond.protocols.deadlock.detection.Detection;
import frond.protocols.deadlock.observe.Outcome.Declared;
import frond.protocols.deadlock.workload.Workload;
import frond.topologies.support.BadInputException;
import frond.topologies.support.Progress;
import java.util.HashSet;
import java.util.Random;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jgrapht.Graph;
import org.jgrapht.Graphs;
import org.jgrapht.alg.cycle.CycleDetector;
import org.jgrapht.graph.AsSubgraph;
import org.jgrapht.graph.DefaultDirectedGraph;
import org.jgrapht.graph.DefaultEdge;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;

/** The detectors' answers on wait-for files, against oracles that see only the file. */
class WaitForFilesTest {
  private static final String DETECTORS = "frond.protocols.deadlock.Samples#detectors";
  private static final int SEEDS = 120;

  @ParameterizedTest
  @MethodSource(DETECTORS)
  void theAnswerIsThatOfTheGraph(Variant variant) {
    int deadlocked = 0;
    for (int seed = 0; seed < SEEDS; seed++) {
      Random random = new Random(seed);
      int processes = 1 + random.nextInt(10);
      int sites = 1 + random.nextInt(6);
      Graph<String, DefaultEdge> graph = new DefaultDirectedGraph<>(DefaultEdge.class);
      StringBuilder text = new StringBuilder();
      for (int line = random.nextInt(2 * processes + 1); line > 0; line--) {
        String waiter = "P" + random.nextInt(processes);
        String holder = "P" + random.nextInt(processes);
        if (!waiter.equals(holder) || random.nextInt(4) == 0) {
          Graphs.addEdgeWithVertices(graph, waiter, holder);
          text.append("S%s %s %s\n".formatted(random.nextInt(sites), waiter, holder));
        }
      }
      boolean expected = hasDeadlock(variant, graph, graph.vertexSet());
      deadlocked += expected ? 1 : 0;
      Workload workload = Samples.of(text.toString());

      Measurement standing = variant.run(workload, false, seed);
      Measurement recovered = variant.run(workload, true, seed);

      for (Measurement run : new Measurement[] {standing, recovered}) {
        assertThat(run.broken()).as("seed %s:%n%s", seed, text).isEmpty();
        assertThat(!run.outcome().deadlocks().isEmpty()).as("%s", text).isEqualTo(expected);
      }
      for (Declared found : standing.outcome().deadlocks()) {
        assertThat(hasDeadlock(variant, graph, Set.copyOf(found.members()))).isTrue();
      }
      assertThat(recovered.outcome().committed()).isEqualTo(graph.vertexSet().size());
    }
    assertThat(deadlocked).isBetween(SEEDS / 5, SEEDS * 4 / 5);
  }

  /** These two keep one path of many, which a rollback elsewhere can turn into a dead end. */
  @ParameterizedTest
  @EnumSource(names = {"PATH_PUSHING", "TRANSACTION_PROBE"})
  void aBrokenCycleHidesNoOther(Method method) {
    Workload tangle =
        Samples.of(
            """
            S3 P1 P5
            S1 P2 P1
            S3 P2 P4
            S3 P4 P2
            S1 P3 P5
            S1 P1 P3
            S0 P4 P2
            S0 P3 P2
            S2 P4 P3
            S2 P0 P4
            S1 P5 P2
            S3 P4 P5
            """);
    for (int seed = 0; seed < SEEDS; seed++) {
      assertThat(Measurement.of(tangle, method, Detection.DEFAULT, seed).broken()).isEmpty();
    }
  }

  private static boolean hasDeadlock(
      Variant variant, Graph<String, DefaultEdge> graph, Set<String> among) {
    if (variant.method() != Method.MESSAGE_WAIT) {
      return new CycleDetector<>(new AsSubgraph<>(graph, among)).detectCycles();
    }
    Set<String> stuck = new HashSet<>(among);
    boolean woke = true;
    while (woke) {
      Set<String> before = Set.copyOf(stuck);
      woke =
          stuck.removeIf(
              p ->
                  graph.outDegreeOf(p) == 0
                      || !before.containsAll(Graphs.successorListOf(graph, p)));
    }
    return !stuck.isEmpty();
  }

  @ParameterizedTest
  @MethodSource(DETECTORS)
  void aRingThroughManySitesCostsOneVictim(Variant variant) {
    int size = 150;

    Measurement run = variant.run(ring(size), true, 1);

    assertThat(run.broken()).isEmpty();
    assertThat(run.outcome().rollbacks()).isEqualTo(1);
    assertThat(run.outcome().deadlocks().get(0).members()).hasSize(size);
  }

  @Test
  void onlyMessageWaitRefusesALongRing() {
    Workload ring = ring(2_300);

    assertThatThrownBy(() -> Method.MESSAGE_WAIT.checkSizeOf(ring))
        .isInstanceOf(BadInputException.class)
        .hasMessageContaining("limit of 5,000,000 waits");
    assertThatNoException().isThrownBy(() -> Method.MESSAGE_WAIT.checkSizeOf(ring(2_200)));
    assertThatNoException().isThrownBy(() -> Method.PATH_PUSHING.checkSizeOf(ring));
    assertThatNoException().isThrownBy(() -> Method.TRANSACTION_PROBE.checkSizeOf(ring));
  }

  @ParameterizedTest
  @EnumSource(names = {"PATH_PUSHING", "TRANSACTION_PROBE", "MESSAGE_WAIT"})
  void aHugeTangleIsRefusedBeforeAnyRun(Method method) {
    Random random = new Random(1);
    Workload tangle =
        Samples.of(
            IntStream.range(0, 10_000)
                .mapToObj(i -> "S1 P" + i / 5 + " P" + random.nextInt(2_000) + "\n")
                .collect(Collectors.joining()));

    assertThatThrownBy(
            () -> Comparison.of(tangle, Set.of(method), Detection.DEFAULT, 1, 1, Progress.NONE))
        .isInstanceOf(BadInputException.class)
        .hasMessageContaining("the searches of " + method);
  }

  private static Workload ring(int size) {
    return Samples.of(
        IntStream.range(0, size)
            .mapToObj(i -> "S%s P%s P%s\n".formatted(i, i, (i + 1) % size))
            .collect(Collectors.joining()));
  }

  @ParameterizedTest
  @MethodSource(DETECTORS)
  void aCompleteGraphCostsFarFewerMessagesThanItHasCycles(Variant variant) {
    int size = 14;
    String complete =
        IntStream.range(0, size * size)
            .filter(i -> i / size != i % size)
            .mapToObj(i -> "S%s P%s P%s\n".formatted(i % 5, i / size, i % size))
            .collect(Collectors.joining());

    Measurement run = variant.run(Samples.of(complete), true, 1);

    assertThat(run.broken()).isEmpty();
    assertThat(run.messages()).isLessThan(200_000);
  }
}
