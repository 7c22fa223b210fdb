package frond.emulator.provoke;

import frond.emulator.Emulator;
import frond.emulator.Settings;
import frond.emulator.provoke.Provocation.Deadlock;
import frond.emulator.result.Result;
import frond.emulator.traffic.Flow;
import frond.emulator.traffic.FlowTraffic;
import frond.plan.Plan;
import frond.topologies.support.Progress;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;

/**
 * Runs flows in the emulator, within a budget of packet hops, and pares down those that deadlock.
 */
final class Trials {
  private static final long HOPS_FOR_SEARCH = 40_000_000;
  private static final long HOPS_FOR_PARING = 1_500_000;
  private static final long MOST_PACKETS = 20_000_000;

  /** Setting up a channel costs about as much as so many hops. */
  private static final int HOPS_PER_CHANNEL = 10;

  private final Plan plan;
  private final Settings settings;
  private final Progress progress;
  private final Set<List<Flow>> failed = new HashSet<>();
  private long hops;

  Trials(Plan plan, Settings settings, Progress progress) {
    this.plan = plan;
    this.settings = settings;
    this.progress = progress;
  }

  boolean exhausted() {
    return hops > HOPS_FOR_SEARCH;
  }

  Optional<Deadlock> run(List<Flow> flows) {
    if (failed.contains(flows)) {
      return Optional.empty();
    }
    Result result = Emulator.run(plan, settings, new FlowTraffic(flows, MOST_PACKETS));
    hops += cost(result);
    progress.report("provoking", Math.min(hops, HOPS_FOR_SEARCH), HOPS_FOR_SEARCH);
    if (result.deadlocked() && result.injected() < MOST_PACKETS) {
      return Optional.of(new Deadlock(flows, result));
    }
    failed.add(flows);
    return Optional.empty();
  }

  private long cost(Result result) {
    return result.packetHops() + (long) HOPS_PER_CHANNEL * plan.topology().channelCount();
  }

  /** Leaves out the flows, and then the packets, without which the deadlock still happens. */
  Deadlock pared(Deadlock start) {
    long limit = hops + HOPS_FOR_PARING;
    Deadlock best = cost(start.result()) < HOPS_FOR_PARING ? withoutUnsentPackets(start) : start;
    for (int chunk = (best.flows().size() + 1) / 2; chunk > 0; chunk /= 2) {
      for (int end = best.flows().size();
          end > 0 && hops + cost(best.result()) < limit;
          end -= chunk) {
        List<Flow> fewer = new ArrayList<>(best.flows());
        fewer.subList(Math.max(0, end - chunk), end).clear();
        best = fewer.isEmpty() ? best : run(List.copyOf(fewer)).orElse(best);
      }
    }
    return best;
  }

  /** A flow has no more use for packets than those delivered and those that can be stuck. */
  private Deadlock withoutUnsentPackets(Deadlock deadlock) {
    Result result = deadlock.result();
    List<Flow> flows =
        IntStream.range(0, deadlock.flows().size())
            .mapToObj(
                at -> {
                  Flow flow = deadlock.flows().get(at);
                  long sent = result.flows().get(at).delivered() + result.inFlight();
                  long packets = Math.max(1, Math.min(flow.packets(), sent));
                  return flow.withPackets(packets);
                })
            .toList();
    return flows.equals(deadlock.flows()) ? deadlock : run(flows).orElse(deadlock);
  }
}
