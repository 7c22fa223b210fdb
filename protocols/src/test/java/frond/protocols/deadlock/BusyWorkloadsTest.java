package frond.protocols.deadlock;

import static org.assertj.core.api.Assertions.assertThat;

import frond.protocols.deadlock.Samples.Variant;
import frond.protocols.deadlock.observe.Outcome;
import frond.protocols.deadlock.workload.Workload;
import java.util.EnumSet;
import java.util.Set;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Every policy keeps its promise while requests, releases and rollbacks are in flight. */
class BusyWorkloadsTest {
  private static final int SEEDS = 120;
  private static final Set<Method> NEVER_ROLL_BACK =
      EnumSet.of(Method.RESOURCE_ORDERING, Method.ALL_AT_ONCE, Method.BANKER);

  @ParameterizedTest
  @MethodSource("frond.protocols.deadlock.Samples#all")
  void allCommit(Variant variant) {
    int rollbacks = 0;
    for (int seed = 0; seed < SEEDS; seed++) {
      Measurement run = variant.run(sample(variant, seed), true, seed);

      assertThat(run.broken()).as("seed %s", seed).isEmpty();
      Outcome outcome = run.outcome();
      assertThat(outcome.committed()).isEqualTo(outcome.transactions());
      if (variant.method().detects()) {
        assertThat(outcome.rollbacks()).as("seed %s", seed).isEqualTo(outcome.deadlocks().size());
      }
      rollbacks += outcome.rollbacks();
    }
    assertThat(rollbacks == 0).isEqualTo(NEVER_ROLL_BACK.contains(variant.method()));
  }

  @ParameterizedTest
  @MethodSource("frond.protocols.deadlock.Samples#detectors")
  void withoutRecoveryADeadlockIsDeclaredExactlyWhenSomeoneIsStuck(Variant variant) {
    int stuck = 0;
    for (int seed = 0; seed < SEEDS; seed++) {
      Measurement run = variant.run(sample(variant, seed), false, seed);

      assertThat(run.broken()).as("seed %s", seed).isEmpty();
      boolean allCommit = run.outcome().committed() == run.outcome().transactions();
      assertThat(run.outcome().deadlocks().isEmpty()).as("seed %s", seed).isEqualTo(allCommit);
      stuck += allCommit ? 0 : 1;
    }
    assertThat(stuck).isBetween(SEEDS / 20, SEEDS * 19 / 20);
  }

  private static Workload sample(Variant variant, int seed) {
    return seed % 10 == 0
        ? Samples.named("workload:transactions=20,resources=10,early=40,gap=50,seed=" + seed)
        : Samples.script(seed, variant.method() == Method.MESSAGE_WAIT);
  }
}
