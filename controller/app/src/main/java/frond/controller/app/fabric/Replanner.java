package frond.controller.app.fabric;

import frond.openflow.fabric.Fabric;
import frond.openflow.fabric.Survey;
import frond.plan.request.ClassRequest;
import frond.topologies.support.BadInputException;
import frond.topologies.support.Progress;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Decides the plan for a changing network. Any thread may use it.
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

  private record History(Repairs fullest, Repairs latest) {}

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
        .map(plan -> new Repairs(plan, settings, null))
        .map(first -> new Replanner(first.plan().fabric(), settings, new History(first, first)))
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
    return (history == null ? expected : history.fullest().plan().fabric()).partOf(survey);
  }

  /** Plans ahead for the loss of each link, so that a failure waits only for the switches. */
  public void prepareRepairs(Progress progress) {
    if (history != null) {
      history.latest().prepare(progress);
    }
  }

  public Outcome plan(Survey survey, Aim aim, Progress progress) {
    History known = history;
    if (known == null || !known.fullest().covers(survey)) {
      Repairs fresh = afresh(survey, aim, progress);
      known = new History(fresh, fresh);
    }
    // A repair is made safe beside the packets of the plan that it starts from.
    Repairs from = known.latest().covers(survey) ? known.latest() : known.fullest();
    Repairs next =
        orByDefault(
            aim,
            () -> from.within(survey, progress),
            defaults -> from.plan().repairedFor(survey, defaults, progress));
    History longer = new History(known.fullest(), next);
    return new Outcome(next.plan(), new Replanner(expected, settings, longer), next.compromise());
  }

  private Repairs afresh(Survey survey, Aim aim, Progress progress) {
    Fabric fabric =
        expected.covers(survey) ? expected : expected.restrictedTo(survey).extendedBy(survey);
    // Demands are for the expected nodes only.
    boolean sameNodes = fabric.topology().nodeCount() == expected.topology().nodeCount();
    RoutingSettings fitted =
        sameNodes ? settings : settings.with(settings.routing().withDemands(null));
    return orByDefault(
        aim,
        () -> new Repairs(VerifiedPlan.of(fabric, fitted, progress), fitted, null),
        defaults -> VerifiedPlan.of(fabric, defaults, progress));
  }

  private Repairs orByDefault(
      Aim aim, Supplier<Repairs> asAsked, Function<RoutingSettings, VerifiedPlan> otherwise) {
    try {
      return asAsked.get();
    } catch (BadInputException unfit) {
      if (aim == Aim.TRY_SETTINGS) {
        throw unfit;
      }
      RoutingSettings defaults =
          RoutingSettings.DEFAULT.with(
              ClassRequest.DEFAULT.withBuffers(settings.classes().buffers()));
      String why = unfit.getMessage() + "; using the default scheme and classes instead";
      return new Repairs(otherwise.apply(defaults), defaults, why);
    }
  }
}
