package frond.controller.app.fabric;

import frond.routing.classes.ClassRequest;
import frond.routing.scheme.RoutingRequest;
import frond.topologies.support.BadInputException;
import frond.topologies.support.Progress;
import org.jspecify.annotations.Nullable;

/**
 * Decides the plan for a changing network. Immutable, so a worker thread may use it.
 *
 * <p>It remembers the plan of the fullest network so far. A part of that network gets a quick
 * repair with the same labels, the whole gets the same plan back, and only growth is routed afresh.
 *
 * @param expected the network that the user described, for its names, order and weights
 */
public record Replanner(Fabric expected, RoutingSettings settings, @Nullable VerifiedPlan fullest) {
  /** What to do if the settings cannot be met. */
  public enum Aim {
    /** Settings that the network does not allow give way to the defaults. */
    KEEP_ROUTING,
    /** They fail instead: someone is waiting to hear whether they will do. */
    TRY_SETTINGS
  }

  /** A plan, the replanner for next time, and why the settings gave way if they did. */
  public record Outcome(VerifiedPlan plan, Replanner next, @Nullable String compromise) {}

  public Outcome plan(Survey survey, Aim aim, Progress progress) {
    try {
      return plan(survey, settings, progress);
    } catch (BadInputException unfit) {
      if (aim == Aim.TRY_SETTINGS) {
        throw unfit;
      }
      ClassRequest classes = ClassRequest.DEFAULT.withBuffers(settings.classes().buffers());
      Outcome outcome = plan(survey, RoutingSettings.DEFAULT.with(classes), progress);
      String why = unfit.getMessage() + "; using the default scheme and classes instead";
      return new Outcome(outcome.plan(), outcome.next(), why);
    }
  }

  private Outcome plan(Survey survey, RoutingSettings tried, Progress progress) {
    VerifiedPlan base = fullest;
    if (base == null && expected.topology().nodeCount() > 0) {
      base = VerifiedPlan.of(expected, tried, progress);
    }
    if (base == null || !base.fabric().covers(survey)) {
      Fabric grown = expected.restrictedTo(survey).extendedBy(survey);
      base = VerifiedPlan.of(grown, fitted(tried, grown), progress);
    }
    Fabric working = base.fabric().restrictedTo(survey);
    VerifiedPlan plan =
        working == base.fabric()
            ? base
            : base.repairedFor(working, fitted(tried, working), progress);
    return new Outcome(plan, new Replanner(expected, settings, base), null);
  }

  /** The root may not have connected yet, and demands are for the expected nodes only. */
  private RoutingSettings fitted(RoutingSettings tried, Fabric fabric) {
    RoutingRequest request = tried.routing();
    String root = request.root();
    if (root != null
        && fabric.topology().nodes().stream().noneMatch(n -> n.name().equalsIgnoreCase(root))) {
      request = request.withRoot(null);
    }
    boolean sameNodes = fabric.topology().nodeCount() == expected.topology().nodeCount();
    return tried.with(sameNodes ? request : request.withDemands(null));
  }
}
