package frond.protocols.check;

import static org.assertj.core.api.Assertions.assertThat;

import frond.protocols.api.Algorithm;
import frond.protocols.api.Assumption;
import frond.protocols.api.Input;
import frond.protocols.api.Scenario;
import frond.protocols.api.Trial;
import frond.protocols.runtime.Actor;
import frond.protocols.runtime.Conditions;
import frond.protocols.runtime.Kind;
import frond.protocols.runtime.Network;
import frond.protocols.runtime.Outbox;
import frond.protocols.runtime.Step;
import frond.protocols.testing.Checks;
import frond.topologies.support.Progress;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CheckerTest {
  private static final Network PAIR = Network.complete(List.of("a", "b"));

  private static Checks checksOf(Scenario scenario) {
    Algorithm algorithm =
        new Algorithm("test", "test", Assumption.reliable()) {
          @Override
          public Scenario read(Input input) {
            return scenario;
          }
        };
    return Checks.of(algorithm, Input.of("unused"));
  }

  /** Node a does one thing at the start, and the observer judges the order of all that follows. */
  private static Checks orders(Consumer<Outbox<Integer>> opening, Predicate<List<Integer>> atEnd) {
    return checksOf(
        seed -> {
          List<Integer> order = new ArrayList<>();
          Actor<Integer> a =
              new Actor<>() {
                @Override
                public void start(Outbox<Integer> out) {
                  opening.accept(out);
                }

                @Override
                public void receive(int port, Integer message, Outbox<Integer> out) {
                  order.add(message);
                }

                @Override
                public void timeout(Integer alarm, Outbox<Integer> out) {
                  order.add(alarm);
                }
              };
          return new Trial<Integer>(PAIR, List.of(a, (port, message, out) -> {}))
              .eventually("the order is liked", state -> atEnd.test(order));
        });
  }

  private static Consumer<Outbox<Integer>> sendingToItself(int count) {
    return out -> {
      for (int message = 0; message < count; message++) {
        out.send(0, message);
      }
    };
  }

  private static Set<List<Integer>> ordersFound(
      Consumer<Outbox<Integer>> opening, Conditions conditions) {
    Set<List<Integer>> found = new HashSet<>();
    Predicate<List<Integer>> collect =
        order -> found.add(List.copyOf(order)) || found.contains(order);
    Survey survey =
        orders(opening, collect).under(conditions).checker().exhaust(1, 10_000, Progress.NONE);
    assertThat(survey.complete()).isTrue();
    return found;
  }

  @Test
  void theSearchMeetsEveryOrderAndNoOther() {
    assertThat(ordersFound(sendingToItself(5), Conditions.reliable(false))).hasSize(120);
    assertThat(ordersFound(sendingToItself(5), Conditions.reliable(true)))
        .containsExactly(List.of(0, 1, 2, 3, 4));
    Conditions lossy = Conditions.reliable(true).withLoss(new Conditions.Mishap(0.1, 2));
    assertThat(ordersFound(sendingToItself(5), lossy)).hasSize(1 + 5 + 10);
  }

  @Test
  void timersKeepTheirOrderButMayBeatAnyMessage() {
    Consumer<Outbox<Integer>> opening =
        out -> {
          out.setTimer(900, 900);
          out.setTimer(500, 500);
          out.send(0, 1);
        };

    assertThat(ordersFound(opening, Conditions.reliable(true)))
        .containsExactlyInAnyOrder(
            List.of(1, 500, 900), List.of(500, 1, 900), List.of(500, 900, 1));
  }

  @Test
  void theSearchFindsTheOneOrderInThousands() {
    List<Integer> rare = List.of(6, 2, 4, 0, 5, 1, 3);
    Outcome failure = orders(sendingToItself(7), order -> !order.equals(rare)).failsSomeSchedule();

    assertThat(failure.steps().stream().skip(1).map(step -> Integer.valueOf(step.message())))
        .isEqualTo(rare);
  }

  @Test
  void aSearchThatGivesUpSaysSo() {
    Survey survey =
        orders(sendingToItself(9), order -> true).checker().exhaust(1, 100, Progress.NONE);

    assertThat(survey.complete()).isFalse();
    assertThat(survey.tried()).isEqualTo(100);
  }

  @ParameterizedTest
  @CsvSource({
    "ack-raises, the initiator detects the end",
    "no-ack, the initiator detects the end",
    "end-is-cycle, a negative cycle is reported only where there is one"
  })
  void catchesEachMisprintOfChandyMisraWithATraceThatReplays(
      String misprint, String property, @TempDir Path folder) {
    Checks checks = Checks.of("chandy-misra", "ring:3").with("--misprint", misprint);
    for (Outcome failure : List.of(checks.failsSomeSeed(), checks.failsSomeSchedule())) {
      assertThat(failure.violation().orElseThrow().property()).isEqualTo(property);
      assertThat(failure.steps()).hasSizeLessThanOrEqualTo(13);

      Path file = folder.resolve("trace.json");
      Conditions conditions = checks.environment().conditions();
      new TraceFile(
              1,
              "chandy-misra",
              "ring:3",
              false,
              0,
              Map.of(),
              failure.seed(),
              conditions,
              failure.steps())
          .write(file);
      TraceFile read = TraceFile.read(file);
      assertThat(checks.checker().replay(read.seed(), read.steps(), file)).isEqualTo(failure);
    }
  }

  @Test
  void shrinkingDropsAllThatDoesNotMatter() {
    Checks checks = Checks.of("lelann", "ring:9").under(Conditions.reliable(false));
    Outcome failure = checks.failsSomeSeed();

    assertThat(checks.checker().run(failure.seed(), 1_000).steps()).hasSizeGreaterThan(30);
    assertThat(failure.steps()).filteredOn(step -> step.kind() != Kind.START).hasSize(9);
  }

  @Test
  void aRunThatNeverEndsStopsAtItsBudget() {
    Actor<String> echo =
        new Actor<>() {
          @Override
          public void start(Outbox<String> out) {
            out.send(0, "again");
          }

          @Override
          public void receive(int port, String message, Outbox<String> out) {
            out.send(port, message);
          }
        };
    Checks endless = checksOf(seed -> new Trial<>(PAIR, Collections.nCopies(2, echo)));
    Environment tight = new Environment(endless.environment().conditions(), List.of(), 1_000);
    Outcome run = new Checks(endless.algorithm(), endless.input(), tight).checker().run(1);

    assertThat(run.violation().orElseThrow().type()).isEqualTo(Violation.Type.BUDGET);
    assertThat(run.messages()).isEqualTo(1_001);
  }

  @Test
  void anExceptionInAProcessIsAFailureWithATrace() {
    Outcome failure = orders(out -> out.send(7, 0), order -> true).failsSomeSeed();

    assertThat(failure.violation().orElseThrow().evidence()).contains("a has no port 7");
    assertThat(failure.steps()).extracting(Step::kind).doesNotContain(Kind.RECEIVE);
  }
}
