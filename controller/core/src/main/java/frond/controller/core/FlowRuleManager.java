package frond.controller.core;

import frond.controller.api.ControllerThread;
import frond.controller.api.FlowRuleService;
import frond.controller.api.GroupService;
import frond.controller.api.flow.ApplicationId;
import frond.controller.api.flow.FlowEntry;
import frond.controller.core.Reconciler.Statement;
import frond.openflow.flow.FlowRule;
import frond.openflow.flow.Group;
import frond.openflow.net.DeviceId;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.UnaryOperator;

/** What each application has stated for each switch, and a reconciler for each connected one. */
final class FlowRuleManager extends Publisher<FlowRuleService.Event>
    implements FlowRuleService, GroupService {
  private static final Duration AUDIT_PAUSE = Duration.ofSeconds(2);
  private static final int RULES_IN_AUDIT = 4000;

  private final DeviceStore devices;
  private final ControllerThread thread;
  private final Map<ApplicationId, String> names = new HashMap<>();
  private final Map<DeviceId, Map<ApplicationId, Statement>> statements = new HashMap<>();
  private final Map<DeviceId, Reconciler> reconcilers = new HashMap<>();
  private final Map<DeviceId, Lifetimes> lifetimes = new HashMap<>();
  private final Deque<Reconciler> awaitingAudit = new ArrayDeque<>();

  FlowRuleManager(DeviceStore devices, ControllerThread thread) {
    this.devices = devices;
    this.thread = thread;
    thread.every(AUDIT_PAUSE, this::auditSome);
  }

  void connected(DeviceId device, Datapath datapath) {
    Reconciler reconciler =
        new Reconciler(
            datapath,
            () -> new LinkedHashMap<>(statements.getOrDefault(device, Map.of())),
            lifetimes.computeIfAbsent(device, absent -> new Lifetimes()),
            thread,
            () -> publish(new Event(device, List.of())),
            expired -> strike(device, expired));
    reconcilers.put(device, reconciler);
    reconciler.audit();
  }

  void disconnected(DeviceId device) {
    awaitingAudit.remove(reconcilers.remove(device));
    if (!statements.containsKey(device)) {
      lifetimes.remove(device);
    }
  }

  void ruleRemoved(DeviceId device) {
    Reconciler reconciler = reconcilers.get(device);
    if (reconciler != null) {
      reconciler.lookAgain();
    }
  }

  private void strike(DeviceId device, List<FlowEntry> expired) {
    List<FlowEntry> struck = new ArrayList<>();
    for (ApplicationId owner : List.copyOf(statements.getOrDefault(device, Map.of()).keySet())) {
      restate(
          owner,
          device,
          old -> {
            Set<FlowRule> kept = new LinkedHashSet<>(old.rules());
            for (FlowEntry entry : expired) {
              if (entry.application().equals(owner) && kept.remove(entry.rule())) {
                struck.add(entry);
              }
            }
            return new Statement(List.copyOf(kept), old.groups());
          });
    }
    if (!struck.isEmpty()) {
      publish(new Event(device, struck));
    }
  }

  /** The switches take turns, so that the cost of auditing does not grow with the network. */
  private void auditSome() {
    if (awaitingAudit.isEmpty()) {
      awaitingAudit.addAll(reconcilers.values());
    }
    int budget = RULES_IN_AUDIT;
    while (budget > 0 && !awaitingAudit.isEmpty()) {
      Reconciler next = awaitingAudit.remove();
      budget -= 1 + next.size();
      next.audit();
    }
  }

  @Override
  public ApplicationId registerApplication(String name) {
    ApplicationId application = ApplicationId.named(name);
    names.put(application, name);
    return application;
  }

  @Override
  public Optional<String> getApplicationName(ApplicationId application) {
    return Optional.ofNullable(names.get(application));
  }

  @Override
  public CompletableFuture<Void> setFlowRules(
      ApplicationId application, DeviceId device, Collection<FlowRule> rules) {
    Map<FlowRule.Key, FlowRule> lastByKey = new LinkedHashMap<>();
    rules.forEach(rule -> lastByKey.put(rule.key(), rule));
    restate(
        application, device, old -> new Statement(List.copyOf(lastByKey.values()), old.groups()));
    Reconciler reconciler = reconcilers.get(device);
    return reconciler == null ? DeviceStore.notConnected(device) : reconciler.confirm(application);
  }

  @Override
  public void setGroups(ApplicationId application, DeviceId device, Collection<Group> groups) {
    Map<Long, Group> lastById = new LinkedHashMap<>();
    for (Group group : groups) {
      if (!application.ownsGroup(group.id())) {
        throw new IllegalArgumentException(
            "the group id " + group.id() + " is not the application's");
      }
      lastById.put(group.id(), group);
    }
    restate(application, device, old -> new Statement(old.rules(), List.copyOf(lastById.values())));
  }

  private void restate(
      ApplicationId application, DeviceId device, UnaryOperator<Statement> change) {
    Map<ApplicationId, Statement> stated =
        statements.computeIfAbsent(device, absent -> new LinkedHashMap<>());
    stated.put(application, change.apply(stated.getOrDefault(application, Statement.NOTHING)));
  }

  @Override
  public CompletableFuture<List<Group>> getGroups(DeviceId device) {
    return devices
        .datapath(device)
        .map(Datapath::readGroups)
        .orElseGet(() -> DeviceStore.notConnected(device));
  }

  @Override
  public Optional<String> getObstacle(DeviceId device) {
    return Optional.ofNullable(reconcilers.get(device)).flatMap(Reconciler::groupObstacle);
  }

  @Override
  public void releaseFlowRules(ApplicationId application, DeviceId device) {
    Map<ApplicationId, Statement> stated = statements.get(device);
    if (stated != null && stated.remove(application) != null && stated.isEmpty()) {
      statements.remove(device);
    }
  }

  @Override
  public CompletableFuture<List<FlowEntry>> getFlowEntries(DeviceId device) {
    Reconciler reconciler = reconcilers.get(device);
    return reconciler == null ? DeviceStore.notConnected(device) : reconciler.readRules();
  }
}
