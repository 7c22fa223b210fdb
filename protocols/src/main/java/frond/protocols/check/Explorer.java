package frond.protocols.check;

import frond.protocols.runtime.Conditions;
import frond.protocols.runtime.Conditions.Mishap;
import frond.protocols.runtime.Incident;
import frond.protocols.runtime.Kind;
import frond.protocols.runtime.ManualSchedule.Pending;
import frond.protocols.runtime.Network;
import frond.topologies.support.BadInputException;
import frond.topologies.support.Progress;
import it.unimi.dsi.fastutil.longs.LongList;
import it.unimi.dsi.fastutil.longs.LongOpenHashSet;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.Optional;

/**
 * Visits every global state that some schedule reaches, depth first. Processes cannot be copied, so
 * going back to a state means running to it again. An outage may begin and end at any step.
 *
 * <p>Delays and the times of faults do not count, so a timer may go off before any message. Only
 * where an algorithm assumes bounded delays does no timer go off while an overdue message is on its
 * way.
 */
final class Explorer {
  private static final int MOST_NODES = 100;
  private static final int MOST_DEPTH = 2_000;
  private static final int STEPS_PER_STATE = 300;

  private sealed interface Move {}

  private record Take(Pending event, Kind fate) implements Move {}

  private record Inflict(int outage, Incident incident) implements Move {}

  /**
   * The faults so far.
   *
   * @param incidents by outage: none, its beginning, or that and its end
   */
  private record Faults(int lost, int duplicated, List<List<Incident>> incidents) {}

  /** A state on the present path, with the moves not yet tried from it. */
  private record Fork(LongList histories, Faults faults, Iterator<Move> untried) {}

  private final Subject subject;
  private final long seed;
  private final List<Outage> outages;
  private final List<List<List<Integer>>> possibleVictims; // by outage
  private final Fingerprints fingerprints;
  private final LongOpenHashSet seen = new LongOpenHashSet();
  private final LongSummaryStatistics messages = new LongSummaryStatistics();
  private final List<Fork> forks = new ArrayList<>();
  private final List<Move> path = new ArrayList<>(); // leads to the state that replay is in
  private Replay<?> replay;
  private long steps;
  private boolean complete = true;

  Explorer(Subject subject, long seed) {
    this.subject = subject;
    this.seed = seed;
    replay = Replay.start(subject, seed, 0);
    Network network = replay.trial.network();
    if (network.size() > MOST_NODES) {
      throw new BadInputException(
          "%d nodes have far too many schedules to try all; use --seeds".formatted(network.size()));
    }
    outages = subject.environment().outages();
    possibleVictims = outages.stream().map(outage -> outage.possibleVictims(network)).toList();
    fingerprints = new Fingerprints(subject);
  }

  Survey explore(long mostStates, Progress progress) {
    Faults none = new Faults(0, 0, Collections.nCopies(outages.size(), List.of()));
    visit(new long[replay.trial.network().size()], none);
    while (replay.execution.violation().isEmpty() && !forks.isEmpty()) {
      Fork fork = forks.get(forks.size() - 1);
      if (!fork.untried().hasNext()) {
        forks.remove(forks.size() - 1);
      } else if (seen.size() >= mostStates || steps / STEPS_PER_STATE >= mostStates) {
        complete = false;
        break;
      } else {
        goBackTo(forks.size() - 1);
        advance(fork, fork.untried().next());
        progress.report("exploring states", seen.size(), mostStates);
      }
    }
    return new Survey(seen.size(), complete, messages, failure());
  }

  private void advance(Fork fork, Move move) {
    path.add(move);
    play(move);
    long[] histories = fork.histories().toLongArray();
    Faults faults = fork.faults();
    if (move instanceof Take take) {
      int node = take.event().node();
      Kind happened = replay.execution.state().lastKind();
      if (happened != Kind.LOSE && happened != Kind.DROP) {
        histories[node] = fingerprints.after(histories[node], take.event());
      }
      faults =
          new Faults(
              faults.lost() + (happened == Kind.LOSE ? 1 : 0),
              faults.duplicated() + (happened == Kind.DUPLICATE ? 1 : 0),
              faults.incidents());
    } else if (move instanceof Inflict inflict) {
      List<List<Incident>> incidents = new ArrayList<>(faults.incidents());
      List<Incident> ofOutage = new ArrayList<>(incidents.get(inflict.outage()));
      ofOutage.add(inflict.incident());
      incidents.set(inflict.outage(), ofOutage);
      faults = new Faults(faults.lost(), faults.duplicated(), incidents);
      int node = inflict.incident().nodes().get(0);
      histories[node] = fingerprints.then(histories[node], inflict.incident());
    }
    visit(histories, faults);
  }

  private void visit(long[] histories, Faults faults) {
    if (!seen.add(fingerprints.of(replay, histories, faults))) {
      return;
    }
    List<Move> moves = replay.execution.isOver() ? List.of() : moves(faults);
    if (moves.isEmpty()) {
      // Runs that meet in one state may have sent different numbers of messages, unless a state is
      // a whole history.
      if (replay.execution.runToEnd().violation().isEmpty() && replay.trial.nodeState().isEmpty()) {
        messages.accept(replay.execution.state().messages());
      }
    } else if (path.size() < MOST_DEPTH) {
      forks.add(new Fork(LongList.of(histories), faults, moves.iterator()));
    } else {
      complete = false;
    }
  }

  private List<Move> moves(Faults faults) {
    List<Move> moves = new ArrayList<>();
    List<Pending> enabled = replay.schedule.enabled();
    enabled.forEach(event -> moves.add(new Take(event, Kind.RECEIVE)));
    Conditions conditions = subject.environment().conditions();
    Mishap loss = conditions.loss();
    Mishap duplication = conditions.duplication();
    // Without a limit, duplicates alone would make the states endless.
    int mostDuplicates = duplication.most() == Mishap.UNLIMITED ? 1 : duplication.most();
    for (Pending event : enabled) {
      if (event.kind() == Kind.RECEIVE && loss.possible() && faults.lost() < loss.most()) {
        moves.add(new Take(event, Kind.LOSE));
      }
      if (event.kind() == Kind.RECEIVE
          && duplication.possible()
          && faults.duplicated() < mostDuplicates) {
        moves.add(new Take(event, Kind.DUPLICATE));
      }
    }
    for (int index = 0; index < outages.size(); index++) {
      Outage outage = outages.get(index);
      List<Incident> soFar = faults.incidents().get(index);
      if (soFar.isEmpty()) {
        for (List<Integer> victims : possibleVictims.get(index)) {
          moves.add(new Inflict(index, new Incident(0, outage.kind(), victims)));
        }
      } else if (soFar.size() == 1 && outage.ends()) {
        moves.add(new Inflict(index, new Incident(0, outage.ending(), soFar.get(0).nodes())));
      }
    }
    return moves;
  }

  private void goBackTo(int depth) {
    if (path.size() > depth) {
      path.subList(depth, path.size()).clear();
      runAgain(0);
    }
  }

  private void runAgain(int mostSteps) {
    replay = Replay.start(subject, seed, mostSteps);
    path.forEach(this::play);
  }

  private void play(Move move) {
    steps++;
    if (move instanceof Take take) {
      replay.take(take.event(), take.fate());
    } else if (move instanceof Inflict inflict) {
      replay.inflict(inflict.incident());
    }
  }

  private Optional<Outcome> failure() {
    if (replay.execution.violation().isEmpty()) {
      return Optional.empty();
    }
    runAgain(Integer.MAX_VALUE);
    return Optional.of(replay.execution.runToEnd().outcome(seed));
  }
}
