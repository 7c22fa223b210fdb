package frond.controller.app;

import frond.controller.api.Services;
import frond.controller.api.flow.ApplicationId;
import frond.controller.app.fabric.Handover;
import frond.controller.app.fabric.Handover.Method;
import frond.controller.app.fabric.VerifiedPlan;
import frond.controller.app.hosts.EdgeRules;
import frond.controller.app.hosts.HostAgent;
import frond.controller.app.rules.CompiledPlan;
import frond.controller.app.rules.InstalledRules;
import frond.controller.app.rules.Pipeline;
import frond.openflow.flow.FlowRule;
import frond.openflow.flow.Group;
import frond.openflow.net.DeviceId;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Moves the network from plan to plan so that no packet sees a mix of two (Reitblatt and others,
 * "Abstractions for Network Update").
 *
 * <p>First the new plan's transit rules go in beside the old, under a version that no packet has.
 * Once they have all been read back, the switches stamp new packets with it. The old rules go when
 * the packets that carry their version have had time to arrive.
 *
 * <p>Where the two plans' packets could deadlock together, the {@link Handover} puts a bridge
 * between them, or else no packet is let in until the old ones and their rules are gone.
 */
final class Rollout implements HostAgent.Switching {
  private static final Duration DRAIN = Duration.ofSeconds(2);

  /** How long nothing enters a network that must be emptied. Queues take far less. */
  private static final Duration HOLD = Duration.ofMillis(250);

  private final Services services;
  private final EdgeRules edge;
  private final Switches switches;
  private final RuleWriter writer;
  private final List<Deployment> draining = new ArrayList<>();
  private @Nullable Deployment current;
  private @Nullable Deployment staged;
  private @Nullable VerifiedPlan afterBridge;
  private boolean holding;

  /** {@code onSwitchChange} hears of each switch that comes, goes or changes its standing. */
  Rollout(Services services, ApplicationId application, Consumer<DeviceId> onSwitchChange) {
    this.services = services;

    writer = new RuleWriter(services, application, this::rulesFor);
    edge = new EdgeRules(services, writer::refresh);
    switches =
        new Switches(
            services,
            application,
            edge,
            device -> {
              switchChanged(device);
              onSwitchChange.accept(device);
            });
    new HostAgent(services, edge, this).start();
  }

  Switches switches() {
    return switches;
  }

  /** The plan that new packets follow. */
  Optional<Deployment> current() {
    return Optional.ofNullable(current);
  }

  /** The plan that is being installed, or else the current one. */
  Optional<Deployment> latest() {
    return Optional.ofNullable(staged).or(this::current);
  }

  /** All that has packets in the network, or will have without a further call. */
  Handover.InForce inForce() {
    Stream<VerifiedPlan> plans =
        Stream.concat(
            live()
                .filter(deployment -> !deployment.members().isEmpty())
                .map(deployment -> deployment.compiled().verified()),
            Stream.ofNullable(afterBridge));
    return new Handover.InForce(
        plans.map(VerifiedPlan::plan).distinct().toList(), switches.inheritedLanes());
  }

  boolean isChangingPlans() {
    return staged != null || afterBridge != null;
  }

  boolean isWriting() {
    return isChangingPlans() || writer.isBusy(switches::isUsable);
  }

  boolean isDraining() {
    return !draining.isEmpty();
  }

  /** For when every switch has gone. */
  void clear() {
    current = null;
    staged = null;
    afterBridge = null;
    holding = false;
  }

  private void switchChanged(DeviceId device) {
    if (!switches.isUsable(device)) {
      live().forEach(deployment -> deployment.members().remove(device));
    }
    writer.refresh(device);
  }

  /**
   * Installs a plan, in place of any that is still being installed.
   *
   * @param installed told when all new packets follow the plan, and before that of a bridge; never,
   *     if it is overtaken or a switch fails it
   */
  void install(Handover handover, Set<DeviceId> members, Consumer<Deployment> installed) {
    VersionChooser chooser = chooser(members);
    CompiledPlan compiled = chooser.compile(handover.plan());
    boolean sameRules = compiled.version() == chooser.inForce();
    Method method = sameRules ? Method.OVERLAP : handover.method();
    afterBridge = method == Method.BRIDGE ? handover.plan() : null;
    Deployment next =
        new Deployment(
            method == Method.BRIDGE ? chooser.compile(handover.bridge().orElseThrow()) : compiled,
            members);
    if (staged != null) {
      staged.members().forEach(writer::refresh);
    }
    live().forEach(old -> old.keepTo(next.links()));
    staged = next;
    Runnable flip = () -> flip(next, installed);
    writeFor(next, method == Method.DRAIN ? () -> drain(next, flip) : flip);
  }

  /** Writes to a plan's switches and goes on, unless it is overtaken or a switch fails it. */
  private void writeFor(Deployment next, Runnable then) {
    writer.write(
        new HashSet<>(next.members()),
        confirmations(
            next,
            refusing -> {
              if (staged == next) {
                if (refusing.isEmpty()) {
                  then.run();
                } else {
                  staged = null;
                }
              }
            }));
  }

  /** A plan that gives up links is a repair, which cannot wait even for a switch that is slow. */
  private Confirmations confirmations(Deployment next, Consumer<Set<DeviceId>> done) {
    boolean urgent = current != null && !next.links().containsAll(current.links());
    return new Confirmations(
        services.thread(),
        switches,
        next.linkedMembers(),
        urgent,
        refusing -> {
          refusing.forEach(device -> switches.failed(device, next));
          done.accept(refusing);
        });
  }

  /**
   * Lets nothing in for a moment, and then takes out the old rules with any packet that is left.
   */
  private void drain(Deployment next, Runnable then) {
    services
        .log()
        .warn(
            "the next plan's packets could deadlock beside the old ones, and no classes are to spare; letting those drain first");
    holding = true;
    next.members().forEach(device -> switches.disinherit(device, Pipeline.STAMP));
    Runnable forget =
        () -> {
          if (staged == next) {
            live()
                .filter(old -> old != next)
                .forEach(old -> old.members().removeAll(next.members()));
            next.members().forEach(device -> switches.disinherit(device, Pipeline.EXIT));
            writeFor(next, then);
          }
        };
    writeFor(next, () -> services.thread().after(HOLD, forget));
  }

  private void flip(Deployment next, Consumer<Deployment> installed) {
    // With no plan before it, the new one stands in the list for the inherited rules.
    Deployment old = Objects.requireNonNullElse(current, next);
    draining.add(old);
    current = next;
    staged = null;
    holding = false;
    Set<DeviceId> touched = new HashSet<>(old.members());
    touched.addAll(next.members());
    next.members().forEach(device -> switches.disinherit(device, Pipeline.STAMP));

    writer.write(
        touched,
        confirmations(
            next,
            refusing -> {
              services
                  .thread()
                  .after(
                      DRAIN,
                      () -> {
                        retire(old, next, touched);
                        leaveBridge(next, installed);
                      });
              if (refusing.isEmpty()) {
                installed.accept(next);
              }
            }));
  }

  private void retire(Deployment old, Deployment successor, Set<DeviceId> touched) {
    draining.remove(old);
    successor.members().forEach(device -> switches.disinherit(device, Pipeline.EXIT));
    touched.forEach(writer::refresh);
  }

  private void leaveBridge(Deployment bridge, Consumer<Deployment> installed) {
    if (afterBridge != null && current == bridge && staged == null) {
      install(
          new Handover(afterBridge, Method.OVERLAP, Optional.empty()), bridge.members(), installed);
    }
  }

  private VersionChooser chooser(Set<DeviceId> members) {
    int inForce =
        current()
            .map(deployment -> deployment.compiled().version())
            .or(
                () ->
                    members.stream()
                        .flatMap(device -> switches.inherited(device).stampedVersion().stream())
                        .findFirst())
            .orElse(CompiledPlan.FIRST_VERSION);
    Set<Integer> inUse = new HashSet<>();
    live().forEach(deployment -> inUse.add(deployment.compiled().version()));
    Map<DeviceId, InstalledRules> held = new HashMap<>();
    for (DeviceId device : members) {
      InstalledRules inherited = switches.inherited(device);
      inUse.addAll(inherited.versions());
      InstalledRules rules =
          current != null && current.members().contains(device)
              ? current.compiled().transitRules(device)
              : inherited.ofVersion(inForce);
      if (!rules.rules().isEmpty()) {
        held.put(device, rules);
      }
    }
    return new VersionChooser(inForce, held, inUse);
  }

  private Stream<Deployment> live() {
    return Stream.of(draining.stream(), Stream.ofNullable(current), Stream.ofNullable(staged))
        .flatMap(some -> some);
  }

  @Override
  public Optional<CompiledPlan> stamping(DeviceId device) {
    return current()
        .filter(plan -> !holding && plan.members().contains(device))
        .map(Deployment::compiled);
  }

  @Override
  public void refresh(DeviceId device, Consumer<Boolean> taken) {
    writer.refresh(device, taken);
  }

  /** All that a switch should hold now. Of two rules with one key, the later counts. */
  private Optional<InstalledRules> rulesFor(DeviceId device) {
    if (!switches.isTakenOn(device)) {
      return Optional.empty();
    }
    List<FlowRule> rules = new ArrayList<>(switches.inherited(device).rules());
    List<Group> groups = new ArrayList<>(switches.inherited(device).groups());
    rules.addAll(Pipeline.FIXED_RULES);
    List<Deployment> here = live().filter(plan -> plan.members().contains(device)).toList();
    for (Deployment deployment : here) {
      InstalledRules transit = deployment.transitRules(device);
      rules.addAll(transit.rules());
      groups.addAll(transit.groups());
    }
    rules.addAll(edge.atPorts(device, here.stream().map(Deployment::compiled).toList()));
    stamping(device).ifPresent(plan -> rules.addAll(edge.stamps(device, plan)));
    return Optional.of(new InstalledRules(rules, groups));
  }
}
