package frond.protocols.runtime;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import frond.protocols.runtime.Conditions.Mishap;
import frond.topologies.support.BadInputException;
import frond.topologies.testing.TestTopologies;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SimulationTest {
  private static final Network PAIR = Network.of(TestTopologies.of("a-b"));
  private static final List<String> NUMBERS =
      IntStream.range(0, 200).mapToObj("%03d"::formatted).toList();

  /** Does one thing at the start, sends its alarms on port 0, and writes down all that it hears. */
  private static final class Probe implements PortWatcher<String> {
    final List<String> heard = new ArrayList<>();
    private final Consumer<Outbox<String>> opening;

    Probe(Consumer<Outbox<String>> opening) {
      this.opening = opening;
    }

    @Override
    public void start(Outbox<String> out) {
      opening.accept(out);
    }

    @Override
    public void restart(Outbox<String> out) {
      heard.add("restart");
    }

    @Override
    public void receive(int port, String message, Outbox<String> out) {
      heard.add(message);
    }

    @Override
    public void timeout(String alarm, Outbox<String> out) {
      out.send(0, alarm);
    }

    @Override
    public void portDown(int port, Outbox<String> out) {
      heard.add("down");
    }

    @Override
    public void portUp(int port, Outbox<String> out) {
      heard.add("up");
    }
  }

  private final Probe receiver = new Probe(out -> {});

  private Simulation<String> run(Probe sender, Conditions conditions, Incident... incidents) {
    Schedule schedule = new SeededSchedule(PAIR, conditions, 1, List.of(incidents));
    return new Simulation<>(PAIR, List.of(sender, receiver), schedule).run();
  }

  private static Probe burst() {
    return new Probe(out -> NUMBERS.forEach(number -> out.send(0, number)));
  }

  private static Probe ticker() {
    return new Probe(out -> List.of(10, 20, 30).forEach(at -> out.setTimer(at, "at " + at)));
  }

  @ParameterizedTest
  @ValueSource(ints = {2, 100_000})
  void keepsOrderOnFifoLinksOfACompleteGraphOfAnySize(int size) {
    Network network = Network.complete(IntStream.range(0, size).mapToObj(n -> "n" + n).toList());
    List<Probe> probes = new ArrayList<>(Collections.nCopies(size, receiver));
    probes.set(size - 1, burst());
    new Simulation<>(network, probes, new SeededSchedule(network, Conditions.reliable(true), 1))
        .run();

    assertThat(receiver.heard).isEqualTo(NUMBERS);
  }

  @Test
  void reordersOnOtherLinks() {
    Simulation<String> run = run(burst(), Conditions.reliable(false));

    assertThat(receiver.heard).isNotEqualTo(NUMBERS).containsExactlyInAnyOrderElementsOf(NUMBERS);
    assertThat(run.messages()).isEqualTo(200);
    assertThat(run.rounds()).isEqualTo(1);
    assertThat(run.now()).isBetween(50L, 100L);
  }

  @Test
  void losesNoMoreThanItMay() {
    run(burst(), Conditions.reliable(true).withLoss(new Mishap(0.5, 7)));

    assertThat(receiver.heard).hasSize(193).isSorted();
  }

  @Test
  void duplicatesNoMoreThanItMay() {
    run(burst(), Conditions.reliable(true).withDuplication(new Mishap(0.5, 7)));

    assertThat(receiver.heard).hasSize(207).containsAll(NUMBERS);
  }

  @Test
  void aCrashEndsTimersButNotMessagesAlreadySent() {
    Probe sender = ticker();
    run(
        sender,
        new Conditions(5, 5, true, Mishap.NEVER, Mishap.NEVER),
        new Incident(12, Kind.CRASH, List.of(0)),
        new Incident(14, Kind.RESTART, List.of(0)));

    assertThat(receiver.heard).containsExactly("at 10", "down", "up");
    assertThat(sender.heard).containsExactly("restart", "up");
  }

  @Test
  void aCutDropsMessagesAndBothEndsHearOfIt() {
    Probe sender = ticker();
    run(
        sender,
        Conditions.LOCKSTEP,
        new Incident(15, Kind.CUT, List.of(0, 1)),
        new Incident(25, Kind.MEND, List.of(1, 0)));

    assertThat(receiver.heard).containsExactly("at 10", "down", "up", "at 30");
    assertThat(sender.heard).containsExactly("down", "up");
  }

  @Test
  void overlappingOutagesLastUntilTheLastEnds() {
    run(
        ticker(),
        Conditions.LOCKSTEP,
        new Incident(5, Kind.PARTITION, List.of(1)),
        new Incident(6, Kind.CUT, List.of(0, 1)),
        new Incident(15, Kind.HEAL, List.of(1)),
        new Incident(25, Kind.MEND, List.of(0, 1)));

    assertThat(receiver.heard).containsExactly("down", "up", "at 30");
  }

  @Test
  void refusesAPortThatIsNotThere() {
    assertThatThrownBy(() -> run(new Probe(out -> out.send(1, "x")), Conditions.LOCKSTEP))
        .hasMessage("a has no port 1");
  }

  @Test
  void findsNamesThatHoldCommas() {
    Network network = Network.ring(List.of("Washington", "Washington, DC", "Denver"));

    assertThat(network.findAll("Washington, DC,denver, Washington")).containsExactly(1, 2, 0);
    assertThatThrownBy(() -> network.findAll("Denver,Paris"))
        .isInstanceOf(BadInputException.class)
        .hasMessageContaining("'Paris'");
  }
}
