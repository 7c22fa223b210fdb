package frond.openflow.emulated;

import frond.emulator.engine.Engine;
import frond.emulator.failure.Failures;
import frond.emulator.failure.Incident;
import frond.emulator.hardware.Time;
import frond.openflow.emulated.datapath.Datapath;
import frond.openflow.emulated.network.Cabling;
import java.util.BitSet;
import java.util.List;
import java.util.TreeMap;
import java.util.stream.Collectors;

/** Lets the controller know of a run's failures and repairs, which the engine has carried out. */
final class Outages {
  private final Cabling cabling;
  private final ControlPlane plane;
  private final Failed actual = new Failed(new BitSet(), new BitSet());
  private final Failed noticed = new Failed(new BitSet(), new BitSet());

  private record Failed(BitSet links, BitSet nodes) {
    void apply(List<Incident> incidents) {
      for (Incident incident : incidents) {
        BitSet failed = incident.part() == Incident.Part.LINK ? links : nodes;
        failed.set(incident.index(), incident.change() == Incident.Change.FAIL);
      }
    }
  }

  Outages(Cabling cabling, ControlPlane plane) {
    this.cabling = cabling;
    this.plane = plane;
  }

  /**
   * Groups react to an incident at once. The controller hears of it after the delay of rerouting.
   */
  void schedule(Failures failures, Engine engine, Runnable afterEach) {
    long delay = failures.rerouteAfter().orElse(0);
    failures.incidents().stream()
        .collect(Collectors.groupingBy(Incident::time, TreeMap::new, Collectors.toList()))
        .forEach(
            (time, incidents) -> {
              engine.setTimer(engine.newTimer(() -> cut(incidents)), time);
              Runnable notice =
                  () -> {
                    notice(incidents);
                    afterEach.run();
                  };
              engine.setTimer(engine.newTimer(notice), Time.checked(time + delay));
            });
  }

  private void cut(List<Incident> incidents) {
    actual.apply(incidents);
    synchronized (plane) {
      cabling.cutCarriers(actual.links(), actual.nodes());
    }
  }

  private void notice(List<Incident> incidents) {
    List<Datapath> deadBefore = dead();
    noticed.apply(incidents);
    List<Datapath> dead = dead();
    synchronized (plane) {
      dead.forEach(plane::powerOff);
      cabling.setFailed(noticed.links(), noticed.nodes());
    }
    plane.connect(deadBefore.stream().filter(datapath -> !dead.contains(datapath)).toList());
  }

  private List<Datapath> dead() {
    return noticed.nodes().stream()
        .boxed()
        .flatMap(node -> cabling.switchAt(node).stream())
        .toList();
  }
}
