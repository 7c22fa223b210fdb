package frond.controller.core;

import frond.controller.api.ControllerThread;
import frond.controller.api.Futures;
import frond.controller.api.SwitchException;
import frond.controller.api.flow.ApplicationId;
import frond.controller.api.flow.FlowEntry;
import frond.controller.core.Datapath.OwnedRule;
import frond.openflow.flow.FlowRule;
import frond.openflow.flow.Group;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;

/**
 * Brings one connected switch in line with what the applications have stated, a round at a time:
 * write the difference, read everything back, and tell each application how its rules fared.
 */
final class Reconciler {
  /** Its scope picks the part of the application's statement that it waits for. */
  private record Waiter(
      ApplicationId application,
      UnaryOperator<Statement> scope,
      boolean readsBack,
      CompletableFuture<Void> done) {}

  private static final Comparator<OwnedRule> BY_TABLE =
      Comparator.comparingInt(owned -> owned.rule().table());

  private final Datapath datapath;
  private final GroupReconciler groups;
  private final Supplier<Map<ApplicationId, Statement>> statements;
  private final Lifetimes lifetimes;
  private final ControllerThread thread;
  private final Runnable onChange;
  private final Consumer<List<FlowEntry>> onExpiry;
  private final Set<FlowRule> expiredInRound = new HashSet<>();
  private final Set<OwnedRule> renewed = new HashSet<>();
  private final List<Waiter> waiting = new ArrayList<>();
  private Map<FlowRule.Key, OwnedRule> installed = new HashMap<>();

  private boolean mustRead = true;
  private boolean due;
  private boolean running;

  Reconciler(
      Datapath datapath,
      Supplier<Map<ApplicationId, Statement>> statements,
      Lifetimes lifetimes,
      ControllerThread thread,
      Runnable onChange,
      Consumer<List<FlowEntry>> onExpiry) {
    this.datapath = datapath;
    groups = new GroupReconciler(datapath);
    this.statements = statements;
    this.thread = thread;
    this.onChange = onChange;
    this.lifetimes = lifetimes;
    this.onExpiry = onExpiry;
  }

  /** How much an audit must read. */
  int size() {
    return installed.size() + groups.bucketCount();
  }

  Optional<String> groupObstacle() {
    return groups.obstacle();
  }

  /** Done when the switch holds this part of the application's latest statement. */
  CompletableFuture<Void> confirm(ApplicationId application, UnaryOperator<Statement> scope) {
    return await(new Waiter(application, scope, true, new CompletableFuture<>()));
  }

  /** Done when the switch has taken the latest statement without an error. */
  CompletableFuture<Void> acknowledge(ApplicationId application) {
    return await(
        new Waiter(application, UnaryOperator.identity(), false, new CompletableFuture<>()));
  }

  private CompletableFuture<Void> await(Waiter waiter) {
    waiting.add(waiter);
    schedule();
    return waiter.done();
  }

  /** Has the next round write these rules even if they are there, which resets their timeouts. */
  void renew(List<OwnedRule> rules) {
    lifetimes.end(rules);
    renewed.addAll(rules);
  }

  /** Removes rules at once, whether or not their owner has a statement. */
  CompletableFuture<Void> remove(List<OwnedRule> rules) {
    return writeRules(List.of(), rules.stream().filter(this::mayHold).toList())
        .thenCompose(written -> readRules())
        .thenAccept(
            entries -> {
              onChange.run();
              if (rules.stream().anyMatch(this::isInstalled)) {
                throw new SwitchException("it has kept a rule that it was told to remove");
              }
            });
  }

  /** Removes groups at once, and with them the rules that send to them. */
  CompletableFuture<Void> removeGroups(List<Group> doomed) {
    return datapath.writeGroups(List.of(), List.of(), doomed).thenRun(this::lookAgain);
  }

  /** Not if another rule of the same owner has taken its place, which a removal would hit. */
  private boolean mayHold(OwnedRule owned) {
    OwnedRule held = installed.get(owned.rule().key());
    return held == null || held.equals(owned);
  }

  /** Looks at the switch afresh, and repairs what someone else has changed. */
  void audit() {
    if (!running) {
      lookAgain();
    }
  }

  /** The switch is known to have changed since it was last read. */
  void lookAgain() {
    mustRead = true;
    schedule();
  }

  /** Whoever sees that a rule has expired may state it anew, so every reading must count. */
  CompletableFuture<List<FlowEntry>> readRules() {
    return datapath.readRules().thenApply(this::remember);
  }

  private void schedule() {
    due = true;
    if (!running) {
      running = true;
      thread.execute(this::nextRound);
    }
  }

  private void nextRound() {
    running = due;
    if (!due) {
      return;
    }
    if (mustRead) {
      read(readAll(), this::write, List.of());
    } else {
      write();
    }
  }

  private void write() {
    Map<ApplicationId, Statement> stated = statements.get();
    if (groups.mustReadFor(stated.values())) {
      read(readAll(), this::write, List.of());
      return;
    }
    due = mustRead;
    expiredInRound.clear();
    List<Waiter> waiters = takeWaiters();
    Map<FlowRule.Key, OwnedRule> wanted = new LinkedHashMap<>();
    stated.forEach(
        (application, statement) ->
            statement
                .rules()
                .forEach(rule -> wanted.putIfAbsent(rule.key(), new OwnedRule(application, rule))));
    // Later tables fill first and empty last, so that no rule leads to one that is missing.
    List<OwnedRule> added =
        wanted.values().stream()
            .filter(rule -> !isInstalled(rule) || (!renewed.isEmpty() && renewed.contains(rule)))
            .filter(rule -> groups.allows(rule.rule()))
            .sorted(BY_TABLE.reversed())
            .toList();
    List<OwnedRule> removed =
        installed.values().stream()
            .filter(old -> stated.containsKey(old.application()))
            .filter(old -> !wanted.containsKey(old.rule().key()))
            .sorted(BY_TABLE)
            .toList();
    renewed.clear();
    GroupReconciler.Difference regrouped = groups.differenceTo(stated);
    if (added.isEmpty() && removed.isEmpty() && regrouped.isEmpty()) {
      report(waiters, stated, "another application has a rule with the same match");
      return;
    }
    // The switch serves these in order, so that no rule sends to a group that is missing.
    CompletableFuture<Optional<String>> refusal =
        Futures.all(
                List.of(
                    groups.put(regrouped), writeRules(added, removed), groups.remove(regrouped)))
            .handle((done, failure) -> Optional.ofNullable(failure).map(SwitchException::reason));
    boolean unread =
        regrouped.isEmpty() && !waiters.isEmpty() && waiters.stream().noneMatch(Waiter::readsBack);
    CompletableFuture<?> known =
        unread
            ? refusal.thenCompose(why -> why.isPresent() ? readAll() : assume(added, removed))
            // Asked for at once, which saves a round trip while a failure is being routed round.
            : Futures.all(List.of(readAll(), refusal));
    read(
        known,
        () -> {
          onChange.run();
          report(waiters, stated, refusal.join().orElse("it reported no error"));
        },
        waiters);
  }

  private CompletableFuture<Void> assume(List<OwnedRule> added, List<OwnedRule> removed) {
    removed.forEach(owned -> installed.remove(owned.rule().key()));
    added.forEach(owned -> installed.put(owned.rule().key(), owned));

    return CompletableFuture.completedFuture(null);
  }

  private CompletableFuture<Void> writeRules(List<OwnedRule> added, List<OwnedRule> removed) {
    long sentAt = System.nanoTime();
    return datapath
        .write(added, removed)
        .whenComplete(
            (done, refusal) -> {
              lifetimes.end(added);
              lifetimes.end(removed);
              if (refusal == null) {
                lifetimes.begin(added, sentAt);
              }
            });
  }

  private CompletableFuture<Void> readAll() {
    mustRead = false;
    return Futures.all(List.of(datapath.readOwnRules().thenApply(this::remember), groups.read()));
  }

  private void read(CompletableFuture<?> reading, Runnable then, List<Waiter> waiters) {
    Futures.whenDone(
        reading,
        thread,
        done -> then.run(),
        reason -> {
          mustRead = true;
          running = false;
          waiting.addAll(waiters);
          takeWaiters().forEach(w -> w.done().completeExceptionally(new SwitchException(reason)));
        });
  }

  private List<FlowEntry> remember(List<FlowEntry> entries) {

    installed = new HashMap<>();
    for (FlowEntry entry : entries) {
      installed.put(entry.rule().key(), new OwnedRule(entry.application(), entry.rule()));
    }
    List<FlowEntry> expired = lifetimes.expiredBefore(entries);
    if (!expired.isEmpty()) {
      expired.forEach(entry -> expiredInRound.add(entry.rule()));
      onExpiry.accept(expired);
    }
    return entries;
  }

  private void report(List<Waiter> waiters, Map<ApplicationId, Statement> stated, String why) {
    Map<List<Object>, Optional<String>> faults = new HashMap<>();
    for (Waiter waiter : waiters) {
      ApplicationId id = waiter.application();
      faults
          .computeIfAbsent(
              List.of(id, waiter.scope()),
              first ->
                  Optional.ofNullable(stated.get(id))
                      .flatMap(statement -> fault(id, statement, waiter.scope(), why)))
          .ifPresentOrElse(
              fault -> waiter.done().completeExceptionally(new SwitchException(fault)),
              () -> waiter.done().complete(null));
    }
    thread.execute(this::nextRound);
  }

  private Optional<String> fault(
      ApplicationId application, Statement whole, UnaryOperator<Statement> scope, String why) {
    Statement part = scope.apply(whole);
    long right =
        part.rules().stream().filter(r -> isInstalled(new OwnedRule(application, r))).count();
    long wanted = part.rules().stream().filter(r -> !hasExpired(application, r)).count();
    long held =
        installed.values().stream().filter(r -> r.application().equals(application)).count();
    long count = Math.max(wanted, part.equals(whole) ? held : 0) - right;
    return groups
        .check(part, why)
        .or(
            () ->
                count == 0
                    ? Optional.empty()
                    : Optional.of(
                        "%d of the rules read back are not as written: %s".formatted(count, why)));
  }

  private boolean hasExpired(ApplicationId application, FlowRule rule) {
    return !rule.isPermanent()
        && expiredInRound.contains(rule)
        && !isInstalled(new OwnedRule(application, rule));
  }

  private boolean isInstalled(OwnedRule owned) {
    return owned.equals(installed.get(owned.rule().key()));
  }

  private List<Waiter> takeWaiters() {
    List<Waiter> taken = List.copyOf(waiting);
    waiting.clear();
    return taken;
  }
}
