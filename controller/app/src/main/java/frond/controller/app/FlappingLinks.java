package frond.controller.app;

import frond.controller.api.ControllerThread;
import frond.controller.api.LinkService;
import frond.controller.api.Log;
import frond.openflow.fabric.Survey;
import frond.openflow.net.DeviceId;
import frond.openflow.net.DeviceLink;
import java.time.Duration;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Holds down links that keep failing, since each failure loses what is on the link. One that fails
 * again soon after its return must stay up for a while before it is used, twice as long each time.
 */
final class FlappingLinks {
  private static final Duration FIRST_HOLD = Duration.ofSeconds(2);
  private static final Duration LONGEST_HOLD = Duration.ofSeconds(60);

  /** A link that has been in use for so long starts afresh. */
  private static final Duration MEMORY = Duration.ofSeconds(30);

  /** A link's state from one of its events to the next. Timers tell such spells apart. */
  private static final class Spell {
    final Duration hold;
    boolean held;

    Spell(Duration hold) {
      this.hold = hold;
      held = !hold.isZero();
    }
  }

  private final ControllerThread thread;
  private final Log log;
  private final Runnable onRelease;
  private final Map<DeviceLink, Spell> spells = new HashMap<>(); // by the link's forward direction

  FlappingLinks(ControllerThread thread, Log log, Runnable onRelease) {
    this.thread = thread;
    this.log = log;
    this.onRelease = onRelease;
  }

  void linkChanged(LinkService.Event event) {
    DeviceLink link = event.link();
    if (!link.equals(forward(link))) {
      return;
    }
    Spell last = spells.get(link);
    if (event.type() == LinkService.Change.LINK_REMOVED) {
      spells.put(link, new Spell(last == null ? Duration.ZERO : longer(last.hold)));
      if (last != null && last.hold.isZero()) {
        log.warn(
            "the link from %s to %s flaps; holding it down until it is steady"
                .formatted(link.src(), link.dst()));
      }
    } else if (last != null) {
      thread.after(last.hold, () -> release(link, last));
    }
  }

  private static Duration longer(Duration hold) {
    return hold.isZero()
        ? FIRST_HOLD
        : Collections.min(List.of(hold.multipliedBy(2), LONGEST_HOLD));
  }

  private void release(DeviceLink link, Spell spell) {
    if (spells.get(link) == spell) {
      thread.after(MEMORY, () -> spells.remove(link, spell));
      if (spell.held) {
        spell.held = false;
        onRelease.run();
      }
    }
  }

  /** For when every switch has gone. */
  void clear() {
    spells.clear();
  }

  /** Without the links that are held down, but for those that some switches cannot do without. */
  Survey steadyPartOf(Survey survey) {
    List<DeviceLink> held = survey.links().stream().filter(this::isHeld).toList();
    if (held.isEmpty()) {
      return survey;
    }
    Map<DeviceId, DeviceId> parents = new HashMap<>();
    survey.links().stream().filter(link -> !isHeld(link)).forEach(link -> join(link, parents));
    Set<DeviceLink> links = new LinkedHashSet<>(survey.links());
    for (DeviceLink link : held) {
      if (link.equals(forward(link)) && !join(link, parents)) {
        links.removeAll(Set.of(link, link.reversed()));
      }
    }
    return new Survey(survey.devices(), links);
  }

  private boolean isHeld(DeviceLink link) {
    Spell spell = spells.get(forward(link));
    return spell != null && spell.held;
  }

  /** Whether the link's ends were apart until now. */
  private static boolean join(DeviceLink link, Map<DeviceId, DeviceId> parents) {
    DeviceId one = root(link.src().device(), parents);
    DeviceId other = root(link.dst().device(), parents);
    parents.put(other, one);
    return !one.equals(other);
  }

  private static DeviceId root(DeviceId device, Map<DeviceId, DeviceId> parents) {
    DeviceId root = device;
    while (!parents.getOrDefault(root, root).equals(root)) {
      root = parents.getOrDefault(root, root);
    }
    parents.put(device, root);
    return root;
  }

  private static DeviceLink forward(DeviceLink link) {
    return link.src().compareTo(link.dst()) < 0 ? link : link.reversed();
  }
}
