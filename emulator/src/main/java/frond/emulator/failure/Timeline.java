package frond.emulator.failure;

import frond.emulator.engine.DropCause;
import frond.emulator.engine.Engine;
import frond.emulator.engine.PlanForwarding;
import frond.emulator.hardware.Spread;
import frond.emulator.hardware.Time;
import frond.plan.ClassRule;
import frond.plan.Plan;
import frond.plan.request.ClassScheme;
import frond.plan.verify.Changeover;
import frond.routing.planner.Replanner;
import frond.topologies.model.Link;
import frond.topologies.support.Progress;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** A run's failures, worked out before it starts, since later tables may need more classes. */
public final class Timeline {
  private final Plan plan;
  private final boolean anyReturns;
  private final List<Stage> stages = new ArrayList<>();
  private final List<Update> updates = new ArrayList<>();

  /** From this time on, these links are down, the ones in {@code atDeadSwitch} with a switch. */
  private record Stage(long time, BitSet down, BitSet atDeadSwitch) {}

  /** From this time on, new packets follow a repair, or first wait for the old ones to drain. */
  public record Update(long time, Replanner.Repair repair) {}

  public Timeline(Plan plan, Failures failures) {
    this.plan = plan;
    anyReturns =
        failures.incidents().stream()
            .anyMatch(incident -> incident.change() == Incident.Change.REPAIR);
    BitSet links = new BitSet();
    BitSet switches = new BitSet();
    for (Incident incident : failures.incidents()) {
      BitSet failed = incident.part() == Incident.Part.LINK ? links : switches;
      failed.set(incident.index(), incident.change() == Incident.Change.FAIL);
      stages.removeIf(earlier -> earlier.time() == incident.time());
      stages.add(stage(incident.time(), links, switches));
    }
    failures.rerouteAfter().ifPresent(this::planUpdates);
  }

  private Stage stage(long time, BitSet links, BitSet switches) {
    BitSet atDeadSwitch = new BitSet();
    for (int index = 0; index < plan.topology().linkCount(); index++) {
      Link link = plan.topology().links().get(index);
      atDeadSwitch.set(index, switches.get(link.a().node()) || switches.get(link.b().node()));
    }
    BitSet down = (BitSet) links.clone();
    down.or(atDeadSwitch);
    return new Stage(time, down, atDeadSwitch);
  }

  private void planUpdates(long delay) {

    Replanner replanner = new Replanner(plan);
    // Any plan since the network was last drained may still have packets on their way.
    Map<BitSet, Plan> inForce = new LinkedHashMap<>(Map.of(new BitSet(), plan));
    Map<BitSet, Replanner.Repair> known = new HashMap<>(); // with verdicts beside all of those
    for (Stage stage : stages) {
      Replanner.Repair repair =
          known.computeIfAbsent(
              stage.down(), down -> replan(replanner, List.copyOf(inForce.values()), down));
      if (!repair.overlapIsSafe()) {
        inForce.clear();
      }
      if (inForce.putIfAbsent(stage.down(), repair.plan()) == null) {
        known.clear();
      }
      updates.add(new Update(Time.checked(stage.time() + delay), repair));
    }
  }

  /**
   * The verdict counts on old packets being dropped at a failed link, which one that returns is
   * not.
   */
  private Replanner.Repair replan(Replanner replanner, List<Plan> inForce, BitSet down) {
    Replanner.Repair repair = replanner.replan(inForce, down::get, Progress.NONE);
    List<Plan> all = Stream.concat(inForce.stream(), Stream.of(repair.plan())).toList();
    boolean safe =
        repair.overlapIsSafe() && (!anyReturns || Changeover.isSafe(all, plan, Progress.NONE));
    return new Replanner.Repair(repair.plan(), safe);
  }

  /** In order of time. */
  public List<Update> updates() {
    return List.copyOf(updates);
  }

  /** A rule with as many classes as any plan has lanes, which the buffers must be laid out for. */
  public ClassRule widestRule() {
    int lanes =
        Stream.concat(Stream.of(plan), updates.stream().map(update -> update.repair().plan()))
            .mapToInt(Plan::laneCount)
            .max()
            .orElseThrow();
    return plan.classes().allowsLowerClasses()
        ? new ClassRule.Structured(lanes)
        : new ClassRule.Hops(lanes);
  }

  /** The time of the first incident after this one, or {@link Time#NEVER}. */
  public long nextIncidentAfter(long time) {
    return stages.stream().mapToLong(Stage::time).filter(at -> at > time).min().orElse(Time.NEVER);
  }

  public void scheduleOn(Engine engine, Spread spread) {
    for (Stage stage : stages) {
      engine.setTimer(engine.newTimer(() -> enter(stage, engine)), stage.time());
    }
    for (Update update : updates) {
      engine.setTimer(
          engine.newTimer(() -> install(update.repair(), engine, spread)), update.time());
    }
  }

  private void install(Replanner.Repair repair, Engine engine, Spread spread) {
    // Who asks for no classes gets no other protection either.
    boolean protects = plan.request().classes().scheme() != ClassScheme.NONE;
    engine.reroute(new PlanForwarding(repair.plan(), spread), protects && !repair.overlapIsSafe());
  }

  private void enter(Stage stage, Engine engine) {
    for (int channel = 0; channel < plan.topology().channelCount(); channel++) {
      int link = plan.topology().linkOf(channel);
      if (stage.down().get(link)) {
        boolean withSwitch = stage.atDeadSwitch().get(link);
        engine.fail(channel, withSwitch ? DropCause.SWITCH_DOWN : DropCause.LINK_DOWN);
      } else {
        engine.repair(channel);
      }
    }
  }
}
