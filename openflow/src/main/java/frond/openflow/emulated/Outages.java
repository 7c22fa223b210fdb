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
  private final BitSet failedLinks = new BitSet();
  private final BitSet failedNodes = new BitSet();

  Outages(Cabling cabling, ControlPlane plane) {
    this.cabling = cabling;
    this.plane = plane;
  }

  /** The switches notice each incident after the delay of rerouting, or else at once. */
  void schedule(Failures failures, Engine engine, Runnable afterEach) {
    long delay = failures.rerouteAfter().orElse(0);
    failures.incidents().stream()
        .collect(Collectors.groupingBy(Incident::time, TreeMap::new, Collectors.toList()))
        .forEach(
            (time, incidents) -> {
              Runnable notice =
                  () -> {
                    notice(incidents);
                    afterEach.run();
                  };
              engine.setTimer(engine.newTimer(notice), Time.checked(time + delay));
            });
  }

  private void notice(List<Incident> incidents) {
    List<Datapath> deadBefore = dead();
    for (Incident incident : incidents) {
      BitSet failed = incident.part() == Incident.Part.LINK ? failedLinks : failedNodes;
      failed.set(incident.index(), incident.change() == Incident.Change.FAIL);
    }
    List<Datapath> dead = dead();
    synchronized (plane) {
      dead.forEach(plane::powerOff);
      cabling.setFailed(failedLinks, failedNodes);
    }
    plane.connect(deadBefore.stream().filter(datapath -> !dead.contains(datapath)).toList());
  }

  private List<Datapath> dead() {
    return failedNodes.stream().boxed().flatMap(node -> cabling.switchAt(node).stream()).toList();
  }
}
