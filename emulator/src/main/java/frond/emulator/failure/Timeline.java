package frond.emulator.failure;

import frond.emulator.engine.DropCause;
import frond.emulator.engine.Engine;
import frond.emulator.hardware.Time;
import frond.plan.ClassRule;
import frond.plan.Plan;
import frond.topologies.model.Link;
import frond.topologies.model.Topology;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** A run's failures, worked out before it starts, since later tables may need more classes. */
public final class Timeline {
  private final Plan plan;
  private final List<Stage> stages = new ArrayList<>();
  private final List<Update> updates = new ArrayList<>();

  /** From this time on, these links are down, the ones in {@code atDeadSwitch} with a switch. */
  private record Stage(long time, BitSet down, BitSet atDeadSwitch) {}

  private record Update(long time, Detour detour) {}

  public Timeline(Plan plan, Failures failures) {
    this.plan = plan;
    BitSet links = new BitSet();
    BitSet switches = new BitSet();
    for (Incident incident : failures.incidents()) {
      BitSet failed = incident.part() == Incident.Part.LINK ? links : switches;
      failed.set(incident.index(), incident.change() == Incident.Change.FAIL);
      stages.removeIf(earlier -> earlier.time() == incident.time());
      stages.add(stage(incident.time(), links, switches));
    }
    failures.rerouting().ifPresent(this::planUpdates);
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

  private void planUpdates(Failures.Rerouting rerouting) {
    Topology whole = plan.topology();
    Map<BitSet, Detour> detours = new HashMap<>();
    detours.put(new BitSet(), new Detour(whole, new BitSet(), plan));
    for (Stage stage : stages) {
      Detour detour =
          detours.computeIfAbsent(
              stage.down(), down -> new Detour(whole, down, rerouting.planner().apply(down::get)));
      updates.add(new Update(Time.checked(stage.time() + rerouting.delay()), detour));
    }
  }

  /** The rule with the most classes, which the buffers must be laid out for. */
  public ClassRule widestRule() {
    return Stream.concat(Stream.of(plan.classes()), updates.stream().map(u -> u.detour().classes()))
        .max(Comparator.comparingInt(ClassRule::count))
        .orElseThrow();
  }

  /** The time of the first incident after this one, or {@link Time#NEVER}. */
  public long nextIncidentAfter(long time) {
    return stages.stream().mapToLong(Stage::time).filter(at -> at > time).min().orElse(Time.NEVER);
  }

  public void scheduleOn(Engine engine) {
    for (Stage stage : stages) {
      engine.setTimer(engine.newTimer(() -> enter(stage, engine)), stage.time());
    }
    for (Update update : updates) {
      engine.setTimer(engine.newTimer(() -> engine.reroute(update.detour())), update.time());
    }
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
