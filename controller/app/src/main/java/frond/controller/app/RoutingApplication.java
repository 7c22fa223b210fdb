package frond.controller.app;

import frond.controller.api.Services;
import frond.controller.app.RoutingStatus.State;
import frond.controller.app.fabric.FabricPlanner;
import frond.controller.app.fabric.FabricPlanner.Aim;
import frond.controller.app.fabric.FabricPlanner.Outcome;
import frond.controller.app.fabric.Handover;
import frond.controller.app.fabric.VerifiedPlan;
import frond.controller.app.rules.Pipeline;
import frond.openflow.fabric.Survey;
import frond.openflow.net.ConnectPoint;
import frond.openflow.net.DeviceId;
import frond.openflow.net.DeviceLink;
import frond.plan.Plan;
import frond.plan.request.Request;
import frond.topologies.support.BadInputException;
import java.time.Duration;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * Keeps a verified plan installed on whatever network the services show.
 *
 * <p>A loss that the plan's backups do not mend is acted on at once. Anything else waits until the
 * network has been quiet for a moment, as switches and links come in bursts, and as new rules would
 * only delay a switch that is moving to its backups.
 */
public final class RoutingApplication implements AutoCloseable {
  /** The name under which its rules are listed. */
  public static final String NAME = Pipeline.NAME;

  private static final Duration QUIET = Duration.ofMillis(100);
  private static final Duration QUIET_FOR_EACH_SWITCH = Duration.ofMillis(1);
  private static final int MOST_QUIET_PERIODS = 20;

  /** Settings that someone asked for, and waits to hear about. */
  private record Trial(Request settings, CompletableFuture<Void> done) {}

  private final Services services;
  private final Rollout rollout;
  private final PlanningWorker worker;
  private final FlappingLinks flapping;
  private FabricPlanner initial;
  private FabricPlanner planner;
  private @Nullable Trial trial;
  private @Nullable Survey planned; // what the latest plan was made for, finished or not
  private @Nullable String problem;
  private boolean switchLeft; // since then; it needs its rules anew even if it is back already
  private boolean owesBackups; // the latest plan was made in haste
  private boolean lookDue;
  private boolean settling;
  private boolean changedWhileSettling;

  private RoutingApplication(Services services, FabricPlanner initial) {
    this.services = services;
    this.initial = initial;
    planner = initial;
    worker = new PlanningWorker(services.thread());
    rollout =
        new Rollout(services, services.flows().registerApplication(NAME), this::switchChanged);
    flapping = new FlappingLinks(services.thread(), services.log(), this::changed);
    services.links().addListener(flapping::linkChanged);
    services.topology().addListener(event -> changed());
  }

  /**
   * Starts the application. Call it from any thread but the services' own.
   *
   * @param expected the plan of a network that the user described, which is installed as it is when
   *     the switches turn out to form that network
   */
  public static RoutingApplication start(
      Services services, Request settings, Optional<VerifiedPlan> expected) {
    FabricPlanner initial = FabricPlanner.of(settings, expected);
    return services.call(() -> new RoutingApplication(services, initial)).join();
  }

  /** Any thread may ask. */
  public CompletableFuture<RoutingStatus> status() {
    return services.call(
        () ->
            new RoutingStatus(
                state(),
                planner.settings(),
                rollout.current().map(Deployment::compiled),
                rollout.current().map(current -> current.members().size()).orElse(0),
                Optional.ofNullable(problem)));
  }

  /**
   * Routes by other settings from now on. Any thread may ask.
   *
   * @return done when their plan has passed the verifier and is being installed; fails with a
   *     {@link BadInputException}, and changes nothing, if the network does not allow them
   */
  public CompletableFuture<Void> reroute(Request settings) {
    CompletableFuture<Void> done = new CompletableFuture<>();
    services
        .thread()
        .execute(
            () -> {
              if (trial == null) {
                trial = new Trial(settings, done);
                changed();
              } else {
                done.completeExceptionally(new BadInputException("another change is under way"));
              }
            });
    return done;
  }

  private State state() {
    if (services.devices().getDevices().isEmpty()) {
      return State.WAITING;
    }
    if (lookDue || settling || worker.isBusy() || rollout.latest().isEmpty() || isOutOfDate()) {
      return State.PLANNING;
    }
    if (rollout.isWriting()) {
      return State.INSTALLING;
    }
    return rollout.isDraining() ? State.DRAINING : State.SETTLED;
  }

  private boolean isOutOfDate() {
    return trial != null
        || switchLeft
        || (owesBackups && !rollout.isWriting() && !rollout.isDraining())
        || planner.groups() != rollout.switches().groups()
        || !survey().equals(planned);
  }

  private Survey survey() {
    return flapping.steadyPartOf(rollout.switches().survey());
  }

  private void switchChanged(DeviceId device) {
    switchLeft |=
        planned != null
            && planned.devices().contains(device)
            && !rollout.switches().isUsable(device);
    changed();
  }

  private void changed() {
    changedWhileSettling = true;

    if (!lookDue) {
      lookDue = true;
      services.thread().execute(this::look);
    }
  }

  private void look() {
    lookDue = false;
    if (services.devices().getDevices().isEmpty()) {
      startOver();
    } else if (hasLostAnything() && !backupsCarry()) {
      // New switches and links would need a search, and can wait.
      plan(planner.knownPartOf(survey()), planner, Aim.STOP_LOSS);
    } else if (!settling) {
      settling = true;
      settle(MOST_QUIET_PERIODS);
    }
  }

  /** Whether the latest plan counts on a link or a switch that is gone. */
  private boolean hasLostAnything() {
    if (planned == null || rollout.latest().isEmpty()) {
      return false;
    }
    Switches switches = rollout.switches();
    return planned.links().stream()
        .anyMatch(
            link ->
                !switches.isUsable(link.src().device())
                    || !services.links().getEgressLink(link.src()).equals(Optional.of(link)));
  }

  /** Whether the plan in force has lost just one link, which its switches go round themselves. */
  private boolean backupsCarry() {
    Deployment current = rollout.current().orElse(null);
    if (current == null
        || !current.compiled().verified().plan().isProtected()
        || rollout.isChangingPlans()
        || worker.isBusy()) {
      return false;
    }
    Set<DeviceLink> lost = new HashSet<>(current.links());
    lost.removeAll(rollout.switches().survey().links());
    return lost.size() == 2 // its two directions
        && lost.stream().anyMatch(link -> isDown(link.src()));
  }

  private boolean isDown(ConnectPoint port) {
    return services.devices().getPort(port).filter(known -> !known.enabled()).isPresent();
  }

  /** The next switches to connect may be another network altogether. */
  private void startOver() {
    worker.cancel();
    rollout.clear();
    flapping.clear();
    planned = null;
    problem = null;
    owesBackups = false;
    if (trial != null) {
      adopt(trial, initial.with(trial.settings()));
    }
    planner = initial;
  }

  private void adopt(Trial granted, FabricPlanner fresh) {
    initial = fresh;
    trial = null;
    granted.done().complete(null);
  }

  private void settle(int periodsLeft) {
    changedWhileSettling = false;
    int count = services.devices().getDevices().size();
    services
        .thread()
        .after(
            QUIET.plus(QUIET_FOR_EACH_SWITCH.multipliedBy(count)),
            () -> {
              if (changedWhileSettling && periodsLeft > 0) {
                settle(periodsLeft - 1);
              } else {
                settling = false;
                takeInEverything();
              }
            });
  }

  private void takeInEverything() {
    Survey survey = survey();
    if (worker.isBusy()
        || survey.devices().isEmpty()
        || !isOutOfDate()
        || rollout.switches().awaitNeighbours(survey)) {
      return;
    }
    if (trial != null) {
      plan(survey, forSwitches(initial.with(trial.settings())), Aim.TRY_SETTINGS);
    } else if (planner.groups() == rollout.switches().groups()) {
      plan(survey, planner, Aim.KEEP_ROUTING);
    } else {
      planner = forSwitches(initial);
      plan(survey, planner, Aim.KEEP_ROUTING);
    }
  }

  private FabricPlanner forSwitches(FabricPlanner fresh) {
    return fresh.keptTo(rollout.switches().groups());
  }

  private void plan(Survey scope, FabricPlanner by, Aim aim) {
    long start = System.nanoTime();
    Survey before = planned;
    boolean onlyForBackups =
        owesBackups && trial == null && !switchLeft && scope.equals(before) && by.protects();
    planned = scope;
    switchLeft = false;
    owesBackups = false;
    Handover.InForce inForce = rollout.inForce();
    worker.start(
        progress -> by.plan(scope, inForce, aim, progress),
        outcome -> {
          if (aim == Aim.TRY_SETTINGS && trial != null) {
            adopt(trial, initial.with(trial.settings()));
          }
          owesBackups =
              aim == Aim.STOP_LOSS
                  && outcome.next().protects()
                  && !outcome.handover().plan().plan().isProtected();
          if (!onlyForBackups || outcome.handover().method() != Handover.Method.DRAIN) {
            install(outcome, scope, start);
          }
          protectOnceAtRest();
          changed();
        },
        failure -> {
          if (aim == Aim.TRY_SETTINGS && trial != null) {
            trial.done().completeExceptionally(failure);
            trial = null;
            planned = before;
          } else {
            report("cannot route: " + failure.getMessage());
          }
          changed();
        });
  }

  private void install(Outcome outcome, Survey scope, long start) {
    planner = outcome.next();
    report(outcome.compromise());
    Set<DeviceId> members = new LinkedHashSet<>(scope.devices());
    members.removeIf(device -> !rollout.switches().isUsable(device));
    rollout.install(
        outcome.handover(),
        members,
        deployment -> {
          services.log().info(summary(deployment, System.nanoTime() - start));
          worker.whileIdle(planner::prepareRepairs);
        });
  }

  /** Beside no other plan's packets, the same routes with backups need no bridge or drain. */
  private void protectOnceAtRest() {
    if (owesBackups && isOutOfDate()) {
      changed();
    } else if (owesBackups) {
      services.thread().after(QUIET, this::protectOnceAtRest);
    }
  }

  private void report(@Nullable String trouble) {
    if (trouble != null && !trouble.equals(problem)) {
      services.log().warn(trouble);
    }
    problem = trouble;
  }

  private static String summary(Deployment deployment, long nanoseconds) {
    VerifiedPlan verified = deployment.compiled().verified();
    Plan plan = verified.plan();
    return "installed plan %d in %d ms: switches %d, links %d, scheme %s, entries %d, classes %d, %s, %s%s%s"
        .formatted(
            deployment.compiled().version(),
            TimeUnit.NANOSECONDS.toMillis(nanoseconds),
            deployment.members().size(),
            deployment.links().size() / 2,
            plan.scheme(),
            plan.routes().entries(),
            plan.laneCount(),
            plan.isProtected() ? "protected" : "unprotected",
            verified.verification().deadlockFree() ? "free of deadlock" : "CAN DEADLOCK",
            verified.distances().map(work -> "; distances by " + work).orElse(""),
            verified.verification().delivery().cutOff().statement().map(". "::concat).orElse(""));
  }

  /** Stops planning, and leaves the switches' rules as they are. */
  @Override
  public void close() {
    worker.close();
  }
}
