package frond.controller.core;

import frond.controller.api.ControllerThread;
import frond.controller.api.FlowRuleService;
import frond.controller.api.GroupService;
import frond.controller.api.flow.ApplicationId;
import frond.controller.api.flow.FlowEntry;
import frond.controller.api.flow.GroupStatistics;
import frond.controller.core.Datapath.OwnedRule;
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
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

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
    Map<ApplicationId, Statement> stated = statements.getOrDefault(device, Map.of());
    List<FlowEntry> struck = new ArrayList<>();
    for (ApplicationId owner : List.copyOf(stated.keySet())) {
      Map<FlowRule, FlowEntry> gone = new HashMap<>();
      expired.stream()
          .filter(entry -> entry.application().equals(owner))
          .forEach(entry -> gone.put(entry.rule(), entry));
      if (!gone.isEmpty()) {
        restate(
            owner,
            device,
            old -> {
              old.rules().stream().map(gone::get).filter(Objects::nonNull).forEach(struck::add);
              return old.minusRules(gone::containsKey);
            });
      }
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
    restate(application, device, old -> old.withRules(rules));
    return ask(device, reconciler -> reconciler.confirm(application, UnaryOperator.identity()));
  }

  @Override
  public CompletableFuture<Void> setFlowRulesUnread(
      ApplicationId application, DeviceId device, Collection<FlowRule> rules) {
    restate(application, device, old -> old.withRules(rules));
    return ask(device, reconciler -> reconciler.acknowledge(application));
  }

  @Override
  public CompletableFuture<Void> applyFlowRules(
      ApplicationId application, DeviceId device, Collection<FlowRule> rules) {
    return adopt(application, device)
        .thenCompose(
            adopted -> ask(device, reconciler -> apply(application, device, rules, reconciler)));
  }

  private CompletableFuture<Void> apply(
      ApplicationId application,
      DeviceId device,
      Collection<FlowRule> rules,
      Reconciler reconciler) {
    restate(application, device, old -> old.plusRules(rules));
    reconciler.renew(owned(application, rules.stream().filter(rule -> !rule.isPermanent())));
    return reconciler.confirm(application, whole -> Statement.NOTHING.withRules(rules));
  }

  /** Gives an application without a statement one of all that the switch holds of it. */
  private CompletableFuture<Void> adopt(ApplicationId application, DeviceId device) {
    if (hasStated(application, device)) {
      return CompletableFuture.completedFuture(null);
    }
    return getFlowEntries(device)
        .thenAccept(
            entries -> {
              List<FlowRule> held =
                  entries.stream()
                      .filter(entry -> entry.application().equals(application))
                      .map(FlowEntry::rule)
                      .toList();
              if (!hasStated(application, device)) {
                restate(application, device, nothing -> nothing.withRules(held));
              }
            });
  }

  private boolean hasStated(ApplicationId application, DeviceId device) {
    return statements.getOrDefault(device, Map.of()).containsKey(application);
  }

  @Override
  public CompletableFuture<Void> removeFlowRules(
      ApplicationId application, DeviceId device, Collection<FlowRule> rules) {
    if (hasStated(application, device)) {
      restate(application, device, old -> old.minusRules(Set.copyOf(rules)::contains));
    }
    return ask(device, reconciler -> reconciler.remove(owned(application, rules.stream())));
  }

  private static List<OwnedRule> owned(ApplicationId application, Stream<FlowRule> rules) {
    return rules.map(rule -> new OwnedRule(application, rule)).toList();
  }

  @Override
  public Map<ApplicationId, List<FlowRule>> getStatedRules(DeviceId device) {
    Map<ApplicationId, List<FlowRule>> stated = new LinkedHashMap<>();
    statements
        .getOrDefault(device, Map.of())
        .forEach((owner, all) -> stated.put(owner, all.rules()));
    return stated;
  }

  private <T> CompletableFuture<T> ask(
      DeviceId device, Function<Reconciler, CompletableFuture<T>> request) {
    Reconciler reconciler = reconcilers.get(device);
    return reconciler == null ? DeviceStore.notConnected(device) : request.apply(reconciler);
  }

  @Override
  public void setGroups(ApplicationId application, DeviceId device, Collection<Group> groups) {
    for (Group group : groups) {
      if (!application.ownsGroup(group.id())) {
        throw new IllegalArgumentException(
            "the group id " + group.id() + " is not the application's");
      }
    }
    restate(application, device, old -> old.withGroups(groups));
  }

  @Override
  public CompletableFuture<Void> putGroup(ApplicationId application, DeviceId device, Group group) {
    if (ApplicationId.isReservedGroup(group.id())) {
      throw new IllegalArgumentException("the group id " + group.id() + " is reserved");
    }
    restate(application, device, old -> old.plusGroup(group));
    return ask(
        device,
        reconciler -> reconciler.confirm(application, whole -> Statement.NOTHING.plusGroup(group)));
  }

  @Override
  public CompletableFuture<Void> removeGroup(DeviceId device, long id) {
    for (ApplicationId owner : getStatedRules(device).keySet()) {
      restate(owner, device, old -> old.minusGroup(id));
    }
    // A group that cannot be read is someone else's, whose id this one had asked for in vain.
    return getGroups(device)
        .thenCompose(
            held ->
                ask(
                    device,
                    reconciler ->
                        reconciler.removeGroups(held.stream().filter(g -> g.id() == id).toList())));
  }

  @Override
  public CompletableFuture<List<GroupStatistics>> getGroupStatistics(DeviceId device) {
    return devices
        .datapath(device)
        .map(Datapath::readGroupStatistics)
        .orElseGet(() -> DeviceStore.notConnected(device));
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
    return ask(device, Reconciler::readRules);
  }
}
