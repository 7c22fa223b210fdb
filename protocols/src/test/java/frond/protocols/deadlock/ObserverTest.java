package frond.protocols.deadlock;

import static org.assertj.core.api.Assertions.assertThat;

import frond.protocols.check.Checker;
import frond.protocols.check.Environment;
import frond.protocols.check.Violation;
import frond.protocols.deadlock.manager.Agent;
import frond.protocols.deadlock.manager.Policy;
import frond.protocols.deadlock.manager.Site;
import frond.protocols.deadlock.workload.Workload;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The observer can fail a policy: here, one that promises something and does nothing. */
class ObserverTest {
  private record Idle(Promise promise) implements Policy {
    @Override
    public Agent agentAt(Site site) {
      return new Agent() {};
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          PREVENTS     | true  | no deadlock forms          | closes a cycle
          FINDS_CYCLES | true  | every transaction commits  | T1, T2 never commit
          FINDS_CYCLES | false | every deadlock is declared | the deadlock of T1, T2
          FINDS_KNOTS  | false | every deadlock is declared | the deadlock of T1, T2
          """)
  void aBrokenPromiseIsNamed(
      Policy.Promise promise, boolean recover, String property, String evidence) {
    Workload workload = Samples.named("crossing");
    DeadlockAlgorithm any = new Services.Centralized();
    Checker checker =
        new Checker(
            any,
            seed -> new Setup(workload, new Idle(promise), recover).trial(),
            Environment.usualFor(any));

    Violation violation = checker.run(1).violation().orElseThrow();

    assertThat(violation.property()).isEqualTo(property);
    assertThat(violation.evidence()).contains(evidence);
  }
}
