package frond.controller.app.fabric;

import frond.routing.classes.ClassRequest;
import frond.routing.scheme.RoutingRequest;
import frond.topologies.support.BadInputException;
import frond.topologies.support.Progress;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Decides the plan for a changing network. Immutable, so a worker thread may use it.
 *
 * <p>It remembers the plan of the fullest network so far. A part of that network gets a quick
 * repair with the same labels, the whole gets the same plan back, and only growth is routed afresh.
 */
public final class Replanner {
  /** What to do if the settings cannot be met. */
  public enum Aim {
    /** Settings that the network does not allow give way to the defaults. */
    KEEP_ROUTING,
    /** They fail instead: someone is waiting to hear whether they will do. */
    TRY_SETTINGS
  }

  /** A plan, the replanner for next time, and why the settings gave way if they did. */
  public record Outcome(VerifiedPlan plan, Replanner next, @Nullable String compromise) {}

  private record History(VerifiedPlan fullest, VerifiedPlan latest) {}

  private final Fabric expected;
  private final RoutingSettings settings;
  private final @Nullable History history;

  private Replanner(Fabric expected, RoutingSettings settings, @Nullable History history) {
    this.expected = expected;
    this.settings = settings;
    this.history = history;
  }

  /** An expected network gives the switches their names and order, and the links their weights. */
  public static Replanner of(RoutingSettings settings, Optional<VerifiedPlan> expected) {
    return expected
        .map(plan -> new Replanner(plan.fabric(), settings, new History(plan, plan)))
        .orElseGet(() -> new Replanner(Fabric.EMPTY, settings, null));
  }

  /** One that starts anew. */
  public Replanner with(RoutingSettings other) {
    return new Replanner(expected, other, null);
  }

  public RoutingSettings settings() {
    return settings;
  }

  /** The part of a survey that needs no more than a repair. */
  public Survey knownPartOf(Survey survey) {
    return (history == null ? expected : history.fullest().fabric()).partOf(survey);
  }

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
    History known = history;
    if (known == null && expected.covers(survey)) {
      known = afresh(expected, tried, progress);
    } else if (known == null || !known.fullest().fabric().covers(survey)) {
      known = afresh(expected.restrictedTo(survey).extendedBy(survey), tried, progress);
    }
    // A repair is made safe beside the packets of the plan that it starts from.
    VerifiedPlan from = known.latest().fabric().covers(survey) ? known.latest() : known.fullest();
    VerifiedPlan plan = from.repairedFor(survey, fitted(tried, from.fabric()), progress);
    return new Outcome(
        plan, new Replanner(expected, settings, new History(known.fullest(), plan)), null);
  }

  private History afresh(Fabric fabric, RoutingSettings tried, Progress progress) {
    VerifiedPlan plan = VerifiedPlan.of(fabric, fitted(tried, fabric), progress);
    return new History(plan, plan);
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
