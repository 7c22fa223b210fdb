package frond.controller.app;

import frond.controller.api.DeviceService;
import frond.controller.api.Futures;
import frond.controller.api.Services;
import frond.controller.api.flow.ApplicationId;
import frond.controller.api.flow.FlowEntry;
import frond.controller.app.fabric.GroupUse;
import frond.controller.app.hosts.EdgeRules;
import frond.controller.app.rules.InstalledRules;
import frond.controller.app.rules.Pipeline;
import frond.openflow.fabric.Survey;
import frond.openflow.flow.FlowRule;
import frond.openflow.net.ConnectPoint;
import frond.openflow.net.DeviceId;
import java.time.Duration;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import java.util.stream.Collectors;

/**
 * The switches that the application has taken on, with the rules that each held when it came. Those
 * rules stay in force until a plan replaces them, so a restart stops no traffic.
 */
final class Switches {
  /** Open vSwitch waits up to eight seconds between its tries to reconnect. */
  private static final Duration WAIT_FOR_NEIGHBOURS = Duration.ofSeconds(10);

  private static final Duration SET_ASIDE = Duration.ofSeconds(30);

  private static final class State {
    InstalledRules inherited = InstalledRules.NONE;
    boolean read;
    boolean awaitsNeighbours;
    boolean setAside;
    boolean stalled;
    Duration lastStall = Duration.ZERO;
    GroupUse groups = GroupUse.BACKUPS;
  }

  private final Services services;
  private final ApplicationId application;
  private final EdgeRules edge;
  private final Consumer<DeviceId> onChange;
  private final Map<DeviceId, State> states = new HashMap<>();

  /** {@code onChange} hears of each switch that comes, goes, or changes its standing. */
  Switches(
      Services services, ApplicationId application, EdgeRules edge, Consumer<DeviceId> onChange) {
    this.services = services;
    this.application = application;
    this.edge = edge;
    this.onChange = onChange;
    services.devices().addListener(this::deviceChanged);
    services.devices().getDevices().forEach(device -> takeOn(device.id()));
  }

  private void deviceChanged(DeviceService.Event event) {
    if (event.type() == DeviceService.Change.DEVICE_ADDED) {
      takeOn(event.device());
    } else if (event.type() == DeviceService.Change.DEVICE_REMOVED) {
      states.remove(event.device());
      services.flows().releaseFlowRules(application, event.device());
      onChange.accept(event.device());
    }
  }

  private void takeOn(DeviceId device) {
    State state = new State();
    states.put(device, state);
    Futures.whenDone(
        services.flows().getFlowEntries(device).thenCompose(entries -> withGroups(device, entries)),
        services.thread(),
        found -> inherit(device, state, found),
        reason -> inherit(device, state, InstalledRules.NONE));
  }

  private CompletableFuture<InstalledRules> withGroups(DeviceId device, List<FlowEntry> entries) {
    List<FlowRule> own =
        entries.stream()
            .filter(entry -> entry.application().equals(application))
            .map(FlowEntry::rule)
            .toList();
    return own.stream().allMatch(rule -> rule.treatment().groups().isEmpty())
        ? CompletableFuture.completedFuture(new InstalledRules(own, List.of()))
        : services
            .groups()
            .getGroups(device)
            .thenApply(
                groups ->
                    new InstalledRules(
                        own,
                        groups.stream()
                            .filter(group -> application.ownsGroup(group.id()))
                            .toList()));
  }

  private void inherit(DeviceId device, State state, InstalledRules found) {
    if (states.get(device) != state) {
      return;
    }
    state.read = true;
    if (found.fitPipeline()) {
      state.inherited = found.filter(rule -> rule.table() > Pipeline.ADMIT);
      edge.inherit(device, found);
    }
    state.awaitsNeighbours = state.inherited.routedPorts().findAny().isPresent();
    if (state.awaitsNeighbours) {
      later(WAIT_FOR_NEIGHBOURS, device, () -> state.awaitsNeighbours = false);
    }
    onChange.accept(device);
  }

  /**
   * A switch has failed a plan. If it is unfit for the plan's groups, the next plan has fewer. Else
   * that is routed round it for a while.
   */
  void failed(DeviceId device, Deployment plan) {
    State state = states.get(device);
    Optional<String> obstacle = services.groups().getObstacle(device);
    GroupUse needed = GroupUse.of(plan.compiled().verified().plan());
    if (state == null || state.stalled) {
      return;
    }
    // Backups also need more tables and more room in them, so any refusal may be due to those.
    boolean refusedBackups = needed == GroupUse.BACKUPS && plan.members().contains(device);
    if (refusedBackups || (obstacle.isPresent() && needed != GroupUse.NONE)) {
      if (state.groups.compareTo(needed) >= 0) {
        state.groups = needed == GroupUse.BACKUPS ? GroupUse.SETS : GroupUse.NONE;
        String how = needed == GroupUse.BACKUPS ? "without backups" : "by single paths";
        services
            .log()
            .warn(
                "routing %s while switch %s is connected, as %s"
                    .formatted(how, device, obstacle.orElse("it refused their rules")));
      }
      onChange.accept(device);
    } else if (!state.setAside) {
      state.setAside = true;
      later(SET_ASIDE, device, () -> state.setAside = false);
      onChange.accept(device);
    }
  }

  /** A switch is holding up an update. It is routed round until it {@link #answered}. */
  void stalled(DeviceId device) {
    State state = states.get(device);
    if (state != null && !state.stalled) {
      services.log().warn("switch " + device + " does not answer; routing round it until it does");
      state.stalled = true;
      onChange.accept(device);
    }
  }

  /** A switch has finished a write, one way or the other, after so long. */
  void answered(DeviceId device, Duration taken) {
    State state = states.get(device);
    if (state != null && state.stalled) {
      state.stalled = false;
      state.lastStall = taken;
      onChange.accept(device);
    }
  }

  /** How long a switch took when it last held up an update; zero if it never has. */
  Duration lastStall(DeviceId device) {
    State state = states.get(device);
    return state == null ? Duration.ZERO : state.lastStall;
  }

  private void later(Duration delay, DeviceId device, Runnable change) {
    services
        .thread()
        .after(
            delay,
            () -> {
              change.run();
              onChange.accept(device);
            });
  }

  /** The most that every switch can take. */
  GroupUse groups() {
    return states.values().stream()
        .map(state -> state.groups)
        .min(Comparator.naturalOrder())
        .orElse(GroupUse.BACKUPS);
  }

  boolean isTakenOn(DeviceId device) {
    State state = states.get(device);
    return state != null && state.read;
  }

  boolean isUsable(DeviceId device) {
    State state = states.get(device);
    return state != null && state.read && !state.setAside && !state.stalled;
  }

  Survey survey() {
    return Survey.of(services.topology().currentTopology(), this::isUsable);
  }

  /** Whether inherited rules use a link that is up but not found yet, which a plan would cut. */
  boolean awaitNeighbours(Survey survey) {
    Set<ConnectPoint> linked =
        survey.links().stream().map(link -> link.src()).collect(Collectors.toSet());
    return states.entrySet().stream()
        .filter(entry -> entry.getValue().awaitsNeighbours)
        .flatMap(
            entry ->
                entry
                    .getValue()
                    .inherited
                    .routedPorts()
                    .map(p -> new ConnectPoint(entry.getKey(), p)))
        .filter(point -> !linked.contains(point))
        .anyMatch(services.devices()::isEnabled);
  }

  /** How many lanes the packets of an earlier run may be in. */
  int inheritedLanes() {
    return states.values().stream().mapToInt(state -> state.inherited.lanes()).max().orElse(0);
  }

  InstalledRules inherited(DeviceId device) {
    State state = states.get(device);
    return state == null ? InstalledRules.NONE : state.inherited;
  }

  /** Lets go of a switch's inherited rules in the tables up to this one. */
  void disinherit(DeviceId device, int lastTable) {
    State state = states.get(device);
    if (state != null) {
      state.inherited = state.inherited.filter(rule -> rule.table() > lastTable);
      state.awaitsNeighbours = false;
    }
  }
}
