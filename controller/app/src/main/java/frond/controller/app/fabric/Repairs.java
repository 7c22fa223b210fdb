package frond.controller.app.fabric;

import frond.openflow.fabric.Survey;
import frond.openflow.net.DeviceLink;
import frond.topologies.support.Progress;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** A plan with its repairs. Those for one lost link can be made before it is lost. */
final class Repairs {
  /** Beyond this they would take more than some seconds, and more memory than they are worth. */
  private static final int MOST_LINKS_TO_PREPARE = 128;

  private final VerifiedPlan plan;
  private final RoutingSettings settings;
  private final @Nullable String compromise;
  private final Map<Set<DeviceLink>, VerifiedPlan> byLinksLeft = new ConcurrentHashMap<>();

  /** The settings are those that made the plan; a compromise says why they are not the user's. */
  Repairs(VerifiedPlan plan, RoutingSettings settings, @Nullable String compromise) {
    this.plan = plan;
    this.settings = settings;
    this.compromise = compromise;
  }

  VerifiedPlan plan() {
    return plan;
  }

  @Nullable String compromise() {
    return compromise;
  }

  boolean covers(Survey survey) {
    return plan.fabric().covers(survey);
  }

  /** The plan for a survey that this one covers. */
  Repairs within(Survey survey, Progress progress) {
    if (plan.fabric().isIntactIn(survey)) {
      return this;
    }
    VerifiedPlan ready = byLinksLeft.get(survey.links());
    return new Repairs(
        ready != null ? ready : plan.repairedFor(survey, settings, progress), settings, compromise);
  }

  void prepare(Progress progress) {
    Set<DeviceLink> all = plan.fabric().links();
    if (all.size() > 2 * MOST_LINKS_TO_PREPARE) {
      return;
    }
    for (DeviceLink lost : all) {
      Set<DeviceLink> left = new LinkedHashSet<>(all);
      left.removeAll(Set.of(lost, lost.reversed()));
      progress.report("preparing repairs", byLinksLeft.size(), all.size() / 2);
      byLinksLeft.put(left, within(new Survey(Set.of(), left), progress).plan);
    }
  }
}
