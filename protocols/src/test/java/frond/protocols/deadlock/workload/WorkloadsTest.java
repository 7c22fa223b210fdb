package frond.protocols.deadlock.workload;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import frond.protocols.deadlock.workload.Step.Lock;
import frond.protocols.deadlock.workload.Step.Need;
import frond.protocols.deadlock.workload.Step.Unlock;
import frond.protocols.deadlock.workload.Step.Work;
import frond.topologies.support.BadInputException;
import frond.topologies.text.Source;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class WorkloadsTest {
  private static Workload read(String text) {
    return Workloads.read(Source.of("file", text), note -> {});
  }

  @Test
  void aWaitIsAResourceThatTheHolderHasAndTheWaiterWants() {
    Workload workload = read("S2 P10 P2\nS1 P10 P3\nS2 P10 P2\n");

    Resource first = new Resource(0, "R1", 1);
    Resource second = new Resource(1, "R2", 0);
    assertThat(workload.sites()).containsExactly("S1", "S2");
    assertThat(workload.jobs()).extracting(Job::name).containsExactly("P2", "P3", "P10");
    assertThat(workload.jobs().get(0).holds()).containsExactly(first);
    assertThat(workload.jobs().get(2).steps())
        .containsExactly(new Lock(List.of(first, second), Need.BY_MODEL));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "\uFEFFS1 P1 P2\r\n\r\nS2\tP2  P1 # back\r\n",
        "Waits at noon\nSite;Waiter;Holder\nS1;P1;P2\n;;\nS2;P2;P1\n",
        "HOLDER,SITE,WAITER\n\"P2\",S1,P1\nP1,S2,P2"
      })
  void aWaitForFileReadsTheSameHoweverItWasSaved(String text) {
    assertThat(read(text)).isEqualTo(read("S1 P1 P2\nS2 P2 P1\n"));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "S1: P1 -> P2\nS2: P2 -> P1",
        "S1:P1→P2\nS2:P1←P2",
        "S1 P1 --> P2\nS2 P2 - P1",
        "S1:\n  P1 -> P2\nS2:\n  P2 waits for P1",
        "S1: P1 P2\nS2: P2 P1",
        "S1 P1-P2\nS2 P2-P1",
        "S1,P1,->,P2\nS2 P2 P1"
      })
  void aWaitMayBeTypedAsAnArrow(String text) {
    assertThat(read(text)).isEqualTo(read("S1 P1 P2\nS2 P2 P1\n"));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "1 -> 2 -> 1\n1 -> 3",
        "1 <-> 2; 1 -> 3",
        "1 2\n2 1\n1 3",
        "Waiter,Holder\n1,2\n2,1\n1,3",
        "1-2\n2-1\n1-3",
        "1: 2\n2: 1\n1: 3"
      })
  void withoutSitesEachProcessIsItsOwn(String text) {
    Workload workload = read(text);
    assertThat(workload).isEqualTo(read("2 1 2\n1 2 1\n3 1 3"));
    assertThat(workload.jobs()).extracting(Job::home).containsExactly(0, 1, 2);
  }

  @Test
  void aProcessMayWaitForSeveral() {
    assertThat(read("1 -> 2, 3")).isEqualTo(read("1 -> 2\n1 -> 3"));
    assertThat(read("1 -> 2, 3").sites()).containsExactly("1", "2", "3");
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "\n# nobody waits\n", "SITE WAITER HOLDER\n"})
  void aFileMayHaveNoWaits(String text) {
    List<String> notes = new ArrayList<>();

    assertThat(Workloads.read(Source.of("file", text), notes::add).jobs()).isEmpty();
    assertThat(notes).containsExactly("file: it has no rows, so nobody waits");
  }

  @Test
  void aHeaderMarksAScriptWhoseActionsAreAllMistyped() {
    assertThatThrownBy(() -> read("Time,Transaction,Action,Resource\n0,T1,acquire,A\n"))
        .hasMessageContaining("line 2: the action 'acquire'");
  }

  @Test
  void aProcessMayBeNamedLikeAnAction() {
    assertThat(read("1 2 lock\n1 lock 2\n").jobs())
        .extracting(Job::name)
        .containsExactly("2", "lock");
  }

  @Test
  void aScriptBecomesStepsWithWorkBetweenThem() {
    Workload workload =
        read(
            """
            30 T1 UNLOCK A
            10 T1@S2 lock A@S2
            10 T1 lock B@S1
            5 T2 priority 7
            50 T1 any A
            60 T1 commit
            """);

    Resource a = new Resource(0, "A", 1);
    Resource b = new Resource(1, "B", 0);
    List<Step> steps =
        List.of(
            new Lock(List.of(a, b), Need.ALL),
            new Work(20),
            new Unlock(List.of(a)),
            new Work(20),
            new Lock(List.of(a), Need.ANY),
            new Work(10));
    assertThat(workload.jobs())
        .containsExactly(
            new Job(0, "T2", 0, 5, 7, 5, List.of(), List.of()),
            new Job(1, "T1", 1, 10, 0, 10, List.of(), steps));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          S1 P1 P2/S1 P2                  | line 2: the holder is missing
          P1 -> P2/P2 -> P1 P3            | line 2: 'P1 P3' seems to be more than a name
          P1 -> P2/P2 -> P1 5             | line 2: a wait has no weight
          S1 P1 P2/S1 P2 P3 P4            | line 2: 4 cells are too many
          0 T1 lock A/1 T1 lok B          | line 2: the action 'lok' is none of
          0 T1 lock A/1 T1 lock           | line 2: 'lock' takes a resource
          0 T1 lock A/1 T1 commit A       | line 2: 'commit' takes nothing
          0 T1 lock A/1 T1 unlock B       | line 2: 'T1' does not hold 'B'
          0 T1 lock A/1 T1 lock A         | line 2: 'T1' has already asked for 'A'
          0 T1 commit/1 T1 lock A         | line 2: 'T1' has already committed
          0 T1 lock A@S1/1 T2 lock A@S2   | line 2: 'A' is already at the site 'S1'
          0 T1 lock A/1 T1 lock @S2       | line 2: '@S2' is neither
          0 T1 lock A/-1 T1 lock B        | line 2: the time '-1' is not a whole number
          0 T1 lock A/1 T1 priority high  | line 2: the priority 'high' is not a number
          0 T1 priority 1/1 T1 priority 2 | line 2: a transaction has one priority
          """)
  void aBadLineIsNamed(String lines, String message) {
    assertThatThrownBy(() -> read(lines.replace('/', '\n')))
        .isInstanceOf(BadInputException.class)
        .hasMessageStartingWith("file: " + message);
  }

  @Test
  void aFilePastTheLimitIsRefused() {
    assertThatThrownBy(() -> read("S P Q\n".repeat(100_001))).hasMessageContaining("100000 lines");
  }

  @Test
  void theGeneratorFollowsItsSpecAndItsSeed() {
    String spec = "workload:transactions=7,sites=3,resources=5,locks=4";
    Workload workload = Workloads.load(spec, note -> {});

    assertThat(workload.sites()).hasSize(3);
    assertThat(workload.resources()).hasSize(5);
    assertThat(workload.jobs())
        .hasSize(7)
        .allSatisfy(job -> assertThat(job.steps()).filteredOn(Lock.class::isInstance).hasSize(4))
        .isEqualTo(Workloads.load(spec, note -> {}).jobs())
        .isNotEqualTo(Workloads.load(spec + ",seed=2", note -> {}).jobs());
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          workload:size=3               | is not NAME=NUMBER
          workload:sites=0              | sites must be a whole number from 1
          workload:resources=2,locks=3  | cannot take 3 locks on 2 resources
          abilene                       | no such file, bundled example
          """)
  void aBadSpecIsExplained(String spec, String message) {
    assertThatThrownBy(() -> Workloads.load(spec, note -> {}))
        .isInstanceOf(BadInputException.class)
        .hasMessageContaining(message);
  }
}
