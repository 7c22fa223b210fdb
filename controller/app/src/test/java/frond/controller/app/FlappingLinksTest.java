package frond.controller.app;

import static org.assertj.core.api.Assertions.assertThat;

import frond.controller.api.ControllerThread;
import frond.controller.api.LinkService.Change;
import frond.controller.api.LinkService.Event;
import frond.openflow.fabric.Survey;
import frond.openflow.fabric.Wiring;
import frond.openflow.net.DeviceLink;
import frond.topologies.testing.TestTopologies;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.TreeMap;
import org.junit.jupiter.api.Test;

class FlappingLinksTest implements ControllerThread {
  private final Survey whole =
      new Survey(Set.of(), Wiring.of(TestTopologies.of("a-b b-c c-a c-d"), note -> {}).links());
  private final List<DeviceLink> links = List.copyOf(whole.links());
  private final TreeMap<Long, List<Runnable>> timers = new TreeMap<>();
  private final FlappingLinks flapping = new FlappingLinks(this, (level, line) -> {}, () -> {});
  private long seconds;

  @Override
  public void execute(Runnable job) {
    after(Duration.ZERO, job);
  }

  @Override
  public void after(Duration delay, Runnable job) {
    timers.computeIfAbsent(seconds + delay.toSeconds(), due -> new ArrayList<>()).add(job);
  }

  private void pass(long more) {
    long until = seconds + more;
    while (!timers.isEmpty() && timers.firstKey() <= until) {
      seconds = timers.firstKey();
      timers.remove(seconds).forEach(Runnable::run);
    }
    seconds = until;
  }

  /** Fails a link and brings it back, and tells how many seconds pass before it is used. */
  private int flap(DeviceLink link) {
    for (Change change : List.of(Change.LINK_REMOVED, Change.LINK_ADDED)) {
      flapping.linkChanged(new Event(change, link));
      flapping.linkChanged(new Event(change, link.reversed()));
    }
    int held = 0;
    for (; !flapping.steadyPartOf(whole).equals(whole) && held < 100; held++) {
      pass(1);
    }
    return held;
  }

  @Test
  void eachFailureAfterTheFirstHoldsALinkLongerUntilItHasBeenSteady() {
    DeviceLink link = links.get(0);
    for (int expected : List.of(0, 2, 4, 8, 16, 32, 60, 60)) {
      assertThat(flap(link)).isEqualTo(expected);
    }
    assertThat(flap(links.get(2))).isZero();
    pass(30);
    assertThat(flap(link)).isZero();
  }

  @Test
  void theOnlyWayToASwitchIsNeverHeld() {
    DeviceLink bridge = links.get(links.size() - 1);
    assertThat(List.of(flap(bridge), flap(bridge), flap(bridge))).containsOnly(0);
  }
}
