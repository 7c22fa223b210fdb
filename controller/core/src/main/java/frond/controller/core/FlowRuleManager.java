package frond.controller.core;

import frond.controller.api.ControllerThread;
import frond.controller.api.FlowRuleService;
import frond.controller.api.flow.ApplicationId;
import frond.controller.api.flow.FlowEntry;
import frond.openflow.flow.FlowRule;
import frond.openflow.net.DeviceId;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Collection;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;

/** What each application has stated for each switch, and a reconciler for each connected one. */
final class FlowRuleManager extends Publisher<FlowRuleService.Event> implements FlowRuleService {
  private static final Duration AUDIT_PAUSE = Duration.ofSeconds(2);
  private static final int RULES_IN_AUDIT = 4000;

  private final DeviceStore devices;
  private final ControllerThread thread;
  private final Map<ApplicationId, String> names = new HashMap<>();
  private final Map<DeviceId, Map<ApplicationId, List<FlowRule>>> statements = new HashMap<>();
  private final Map<DeviceId, Reconciler> reconcilers = new HashMap<>();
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
            thread,
            () -> publish(new Event(device)));
    reconcilers.put(device, reconciler);
    reconciler.audit();
  }

  void disconnected(DeviceId device) {
    awaitingAudit.remove(reconcilers.remove(device));
  }

  /** The switches take turns, so that the cost of auditing does not grow with the network. */
  private void auditSome() {
    if (awaitingAudit.isEmpty()) {
      awaitingAudit.addAll(reconcilers.values());
    }
    int budget = RULES_IN_AUDIT;
    while (budget > 0 && !awaitingAudit.isEmpty()) {
      Reconciler next = awaitingAudit.remove();
      budget -= 1 + next.ruleCount();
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
    statements
        .computeIfAbsent(device, absent -> new LinkedHashMap<>())
        .put(application, List.copyOf(lastByKey.values()));
    Reconciler reconciler = reconcilers.get(device);
    return reconciler == null ? DeviceStore.notConnected(device) : reconciler.confirm(application);
  }

  @Override
  public void releaseFlowRules(ApplicationId application, DeviceId device) {
    Map<ApplicationId, List<FlowRule>> stated = statements.get(device);
    if (stated != null && stated.remove(application) != null && stated.isEmpty()) {
      statements.remove(device);
    }
  }

  @Override
  public CompletableFuture<List<FlowEntry>> getFlowEntries(DeviceId device) {
    return devices
        .datapath(device)
        .map(Datapath::readRules)
        .orElseGet(() -> DeviceStore.notConnected(device));
  }
}
