package frond.controller.app.fabric;

import frond.controller.app.fabric.Handover.InForce;
import frond.controller.app.fabric.Handover.Method;
import frond.openflow.fabric.Fabric;
import frond.openflow.fabric.Survey;
import frond.openflow.net.DeviceLink;
import frond.plan.Backups;
import frond.plan.Plan;
import frond.plan.request.ClassRequest;
import frond.plan.request.Protection;
import frond.plan.request.Request;
import frond.routing.planner.Replanner;
import frond.topologies.support.BadInputException;
import frond.topologies.support.Progress;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * Decides the plan for a changing network. Any thread may use it.
 *
 * <p>It remembers the plan of the fullest network so far. Any part of that network gets the {@link
 * Replanner}'s repair of it, and only growth is routed afresh.
 */
public final class FabricPlanner {
  /** Beyond this, repairs made ahead would take more time and memory than they are worth. */
  private static final int MOST_LINKS_TO_PREPARE = 128;

  /** What to do if the settings cannot be met. */
  public enum Aim {
    /** Settings that the network does not allow give way to the defaults. */
    KEEP_ROUTING,
    /** The same while packets are being lost, so a repair does not wait for backups of its own. */
    STOP_LOSS,
    /** They fail instead: someone is waiting to hear whether they will do. */
    TRY_SETTINGS
  }

  /** A plan, the planner for next time, and why the settings gave way if they did. */
  public record Outcome(Handover handover, FabricPlanner next, @Nullable String compromise) {}

  /**
   * The fullest network's plan, and the ways from it to its repairs, by the links that are left.
   */
  private record Intact(
      VerifiedPlan plan, @Nullable String compromise, Map<Set<DeviceLink>, Handover> prepared) {
    Intact(VerifiedPlan plan, @Nullable String compromise) {
      this(plan, compromise, new ConcurrentHashMap<>());
    }

    InForce alone() {
      return new InForce(List.of(plan.plan()), 0);
    }

    Handover within(Survey survey, InForce inForce, Aim aim, Progress progress) {
      Handover ready = inForce.equals(alone()) ? prepared.get(survey.links()) : null;
      if (ready != null) {
        return ready;
      }
      if (!plan.plan().isProtected()) {
        return repair(plan.plan(), survey, inForce, progress);
      }
      Plan bare = plan.plan().withRequest(unprotected(plan.plan().request()));
      if (aim == Aim.STOP_LOSS && !survey.links().equals(plan.fabric().links())) {
        Handover bridged = bridged(bare.withBackups(Backups.NONE), survey, inForce, progress);
        return bridged.method() == Method.DRAIN ? repair(bare, survey, inForce, progress) : bridged;
      }
      // A repair does without backups of its own, where those would not fit or would force a drain.
      Optional<Handover> guarded;
      try {
        guarded = Optional.of(repair(plan.plan(), survey, inForce, progress));
      } catch (BadInputException unfit) {
        guarded = Optional.empty();
      }
      if (guarded.isPresent()
          && (guarded.get().method() != Method.DRAIN || guarded.get().plan() == plan)) {
        return guarded.get();
      }
      Handover plain = repair(bare, survey, inForce, progress);
      return plain.method() == Method.DRAIN ? guarded.orElse(plain) : plain;
    }

    /** The quickest way: a bridge needs no proof beside the old backups, which is slow to find. */
    private Handover bridged(Plan whole, Survey survey, InForce inForce, Progress progress) {
      Plan repair =
          new Replanner(whole)
              .replan(List.of(), plan.fabric().missingFrom(survey), progress)
              .plan();
      return Handover.of(
          plan.followedBy(repair, progress), /* overlapIsSafe= */ false, inForce, progress);
    }

    private Handover repair(Plan whole, Survey survey, InForce inForce, Progress progress) {
      Replanner.Repair repair =
          new Replanner(whole).replan(inForce.plans(), plan.fabric().missingFrom(survey), progress);
      return Handover.of(
          plan.followedBy(repair.plan(), progress), repair.overlapIsSafe(), inForce, progress);
    }
  }

  private final Fabric expected;
  private final @Nullable VerifiedPlan given;
  private final Request settings;
  private final @Nullable Intact intact;
  private final GroupUse groups;

  private FabricPlanner(
      Fabric expected,
      @Nullable VerifiedPlan given,
      Request settings,
      @Nullable Intact intact,
      GroupUse groups) {
    this.expected = expected;
    this.given = given;
    this.settings = settings.within(VerifiedPlan.MAX_CLASSES);
    this.intact = intact;
    this.groups = groups;
  }

  /**
   * An expected network gives the switches their names and order, and the links their weights. Its
   * plan is used as it is, but that the settings say whether it has backups.
   */
  public static FabricPlanner of(Request settings, Optional<VerifiedPlan> expected) {
    return new FabricPlanner(
        expected.map(VerifiedPlan::fabric).orElse(Fabric.EMPTY),
        expected.orElse(null),
        settings,
        null,
        GroupUse.BACKUPS);
  }

  /** One that starts anew. */
  public FabricPlanner with(Request other) {
    return new FabricPlanner(expected, null, other, null, groups);
  }

  /** One that starts anew, and uses no more groups than these whatever the settings allow. */
  public FabricPlanner keptTo(GroupUse most) {
    return new FabricPlanner(expected, most == GroupUse.NONE ? null : given, settings, null, most);
  }

  public GroupUse groups() {
    return groups;
  }

  /** Whether the plan of the fullest network has backups, as its repairs then should. */
  public boolean protects() {
    return intact != null && intact.plan().plan().isProtected();
  }

  public Request settings() {
    return settings;
  }

  /** The part of a survey that needs no more than a repair. */
  public Survey knownPartOf(Survey survey) {
    return (intact == null ? expected : intact.plan().fabric()).partOf(survey);
  }

  /** Plans ahead for the loss of each link, so that a failure waits only for the switches. */
  public void prepareRepairs(Progress progress) {
    if (intact == null || intact.plan().fabric().links().size() > 2 * MOST_LINKS_TO_PREPARE) {
      return;
    }
    Set<DeviceLink> all = intact.plan().fabric().links();
    for (DeviceLink lost : all) {
      Set<DeviceLink> left = new LinkedHashSet<>(all);
      left.removeAll(Set.of(lost, lost.reversed()));
      progress.report("preparing repairs", intact.prepared().size(), all.size() / 2);
      intact
          .prepared()
          .put(
              left,
              intact.within(
                  new Survey(Set.of(), left), intact.alone(), Aim.KEEP_ROUTING, progress));
    }
  }

  public Outcome plan(Survey survey, InForce inForce, Aim aim, Progress progress) {
    Intact fullest =
        intact != null && intact.plan().fabric().covers(survey)
            ? intact
            : afresh(survey, aim, progress);
    FabricPlanner next = new FabricPlanner(expected, given, settings, fullest, groups);
    try {
      return new Outcome(
          fullest.within(survey, inForce, aim, progress), next, fullest.compromise());
    } catch (BadInputException unfit) {
      Intact instead =
          byDefault(fullest.plan().fabric().restrictedTo(survey), aim, unfit, progress);
      return new Outcome(
          instead.within(survey, inForce, aim, progress), next, instead.compromise());
    }
  }

  private Intact afresh(Survey survey, Aim aim, Progress progress) {
    if (given != null && expected.covers(survey)) {
      return protect(given, null, progress);
    }
    Fabric fabric =
        expected.covers(survey) ? expected : expected.restrictedTo(survey).extendedBy(survey);
    // Demands are for the expected nodes only.
    boolean sameNodes = fabric.topology().nodeCount() == expected.topology().nodeCount();
    Request fitted = sameNodes ? settings : settings.with(settings.routing().withDemands(null));
    try {
      return protect(route(fabric, fitted, progress), null, progress);
    } catch (BadInputException unfit) {
      return byDefault(fabric, aim, unfit, progress);
    }
  }

  private Intact byDefault(Fabric fabric, Aim aim, BadInputException unfit, Progress progress) {
    if (aim == Aim.TRY_SETTINGS) {
      throw unfit;
    }
    Request defaults =
        Request.DEFAULT.with(ClassRequest.DEFAULT.withBuffers(settings.classes().buffers()));
    return protect(
        route(fabric, defaults, progress),
        unfit.getMessage() + "; using the default scheme and classes instead",
        progress);
  }

  private VerifiedPlan route(Fabric fabric, Request request, Progress progress) {
    Request fitted =
        groups == GroupUse.NONE ? request.with(request.routing().withPaths(1)) : request;
    return VerifiedPlan.of(fabric, unprotected(fitted), progress);
  }

  /** Backups come last and only where they fit, so that no route grows longer for their sake. */
  private Intact protect(VerifiedPlan plan, @Nullable String compromise, Progress progress) {
    Protection wanted =
        groups == GroupUse.BACKUPS ? settings.classes().protection() : Protection.NONE;
    try {
      return new Intact(plan.with(wanted, progress), compromise);
    } catch (BadInputException unfit) {
      String without = "routing without backups: " + unfit.getMessage();
      return new Intact(plan, compromise == null ? without : compromise + "; " + without);
    }
  }

  /** What a request becomes in a controller, unless the user says what to protect. */
  public static Request withBackups(Request request) {
    return request.with(request.classes().withProtection(Protection.LINKS));
  }

  private static Request unprotected(Request request) {
    return request.with(request.classes().withProtection(Protection.NONE));
  }
}
