package frond.protocols.deadlock.manager;

import frond.protocols.deadlock.manager.LockMessage.Ask;
import frond.protocols.deadlock.manager.LockMessage.Refuse;
import frond.protocols.deadlock.manager.LockMessage.Release;
import frond.protocols.deadlock.manager.LockMessage.Retry;
import frond.protocols.deadlock.workload.Job;
import frond.protocols.deadlock.workload.Resource;
import frond.protocols.deadlock.workload.Step;
import frond.protocols.runtime.Variables;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A job being run at its home site: it goes through its steps, and starts over if rolled back. */
public final class Transaction {
  /** The pause before a restart grows by this much with each rollback, which thins out a crowd. */
  private static final int BACK_OFF_TICKS = 100;

  /** The timer that ends a pause. One that was set before a rollback is void. */
  record Resume(int job, String name, int attempt) implements Message {
    @Override
    public String toString() {
      return "resume(" + name + (attempt > 0 ? ", attempt " + (attempt + 1) : "") + ")";
    }
  }

  private final Job job;
  private final Site home;
  private final Map<Resource, Request> held = new LinkedHashMap<>();
  private final Set<Resource> awaited = new LinkedHashSet<>(); // asked for, and not yet granted
  private List<Step> program;
  private int nextStep;
  private int attempt;
  private int stamps;
  private @Nullable Request request; // set while blocked
  private boolean anyWillDo;
  private @Nullable Retry awaitedRetry;
  private boolean committed;

  Transaction(Job job, Site home) {
    this.job = job;
    this.home = home;
    program = job.steps();
    Request first = holderAtStart(job);
    job.holds().forEach(resource -> held.put(resource, first));
  }

  /** The request in whose name a job holds the locks that it starts with. */
  static Request holderAtStart(Job job) {
    return new Request(job, 0, 0, job.holds(), Map.of());
  }

  public Job job() {
    return job;
  }

  /** The request that blocks it. */
  public Optional<Request> request() {
    return Optional.ofNullable(request);
  }

  public boolean isBlockedBy(Request some) {
    return some.equals(request);
  }

  public Set<Resource> held() {
    return Collections.unmodifiableSet(held.keySet());
  }

  public Set<Resource> awaited() {
    return Collections.unmodifiableSet(awaited);
  }

  /** Whether it stands by this lock, won or asked for: it has sent no release. */
  public boolean keeps(Resource resource, Request winner) {
    return winner.equals(held.get(resource)) || (isBlockedBy(winner) && awaited.contains(resource));
  }

  /** What it may lock after the request that it has made. */
  public Set<Resource> futureLocks() {
    Set<Resource> future = new LinkedHashSet<>();
    for (Step step : program.subList(nextStep, program.size())) {
      if (step instanceof Step.Lock lock) {
        future.addAll(lock.resources());
      }
    }
    return future;
  }

  public boolean isCommitted() {
    return committed;
  }

  /** Sends out the request that blocks it. */
  public void submit() {
    Request sent = Objects.requireNonNull(request);
    sent.wanted().forEach(resource -> home.send(resource.site(), new Ask(sent, resource)));
    home.agent().blocked(sent);
  }

  /** Rolls it back and restarts it, unless the attempt that made this request is over already. */
  public void abort(Request ofAttempt) {
    if (ofAttempt.attempt() == attempt && !committed) {
      rollBack();
      pause(attempt * BACK_OFF_TICKS);
    } else {
      home.explain(
          () ->
              "ignores it: "
                  + job
                  + (committed ? " has committed" : " has been rolled back")
                  + " already");
    }
  }

  void describe(Variables variables) {
    variables.entry("state", job, state()).entry("holds", job, Table.listed(held.keySet()));
  }

  private String state() {
    if (committed) {
      return "committed";
    }
    if (request != null) {
      return "awaits " + Table.listed(awaited);
    }
    if (nextStep > 0) {
      return "running";
    }
    return attempt > 0 ? "rolled back" : "not begun";
  }

  void begin() {
    if (job.start() > 0) {
      pause(job.start());
    } else {
      run();
    }
  }

  void resume(Resume timer) {
    if (timer.attempt() == attempt) {
      run();
    } else {
      home.explain(() -> "ignores it: " + job + " has been rolled back since that timer was set");
    }
  }

  void receive(LockMessage message) {
    if (message.equals(awaitedRetry)) {
      home.explain(
          () -> "the holder has let " + message.resource() + " go, so " + job + " tries again");
      awaitedRetry = null;
      run();
    } else if (isBlockedBy(message.request())) {
      if (message instanceof Refuse) {
        home.explain(() -> job + " may not wait for " + message.resource());
        rollBack();
        awaitedRetry = new Retry(message.request(), message.resource());
      } else {
        granted(message.request(), message.resource());
      }
    } else {
      home.explain(() -> "ignores " + message + ": " + job + " has given that request up");
    }
  }

  private void run() {
    if (nextStep == 0 && attempt > 0) {
      home.note(() -> job + " restarts");
    }
    while (nextStep < program.size()) {
      Step step = program.get(nextStep++);
      if (step instanceof Step.Lock lock) {
        ask(lock);
        return;
      } else if (step instanceof Step.Work work) {
        home.explain(() -> job + " works for " + work.ticks() + " ticks");
        pause(work.ticks());
        return;
      } else if (step instanceof Step.Unlock unlock) {
        home.note(() -> job + " unlocks " + Table.listed(unlock.resources()));
        release(unlock.resources());
      }
    }
    home.note(() -> job + " commits");
    home.witness().committed(job);
    committed = true;
    release(held.keySet());
  }

  private void pause(int ticks) {
    home.after(ticks, new Resume(job.number(), job.name(), attempt));
  }

  private void ask(Step.Lock lock) {
    int stamp = ++stamps;
    Map<Resource, Integer> kept = new HashMap<>();
    lock.resources().forEach(resource -> kept.put(resource, stamp));
    held.forEach((resource, winner) -> kept.put(resource, winner.stamp()));
    Request made =
        new Request(job, attempt, stamp, lock.resources(), Collections.unmodifiableMap(kept));
    request = made;
    awaited.addAll(lock.resources());
    anyWillDo = lock.need() == Step.Need.ANY;
    String choice = anyWillDo && awaited.size() > 1 ? "any of " : "";
    home.note(() -> job + " asks for " + choice + Table.listed(lock.resources()));
    if (home.agent().admits(made)) {
      submit();
    }
  }

  private void granted(Request winner, Resource resource) {
    home.witness().acquired(job, resource);
    awaited.remove(resource);
    held.put(resource, winner);
    home.explain(
        () ->
            job
                + " takes "
                + resource
                + (anyWillDo || awaited.isEmpty()
                    ? ", and runs on"
                    : ", and still awaits " + Table.listed(awaited)));
    if (anyWillDo || awaited.isEmpty()) {
      unblock();
      run();
    }
  }

  /** Ends the request, and withdraws whatever part of it is still open. */
  private void unblock() {
    Request over = request;
    if (over != null) {
      awaited.forEach(resource -> home.send(resource.site(), new Release(over, resource)));
      awaited.clear();
      request = null;
      home.agent().unblocked(over);
    }
  }

  private void release(Collection<Resource> resources) {
    List<Resource> freed = resources.stream().filter(held::containsKey).toList();
    for (Resource resource : freed) {
      Request winner = Objects.requireNonNull(held.remove(resource));
      home.send(resource.site(), new Release(winner, resource));
    }
    if (!freed.isEmpty()) {
      home.agent().released(job, freed);
    }
  }

  private void rollBack() {
    home.note(() -> job + " is rolled back");
    home.witness().rolledBack(job);
    unblock();
    release(held.keySet());
    attempt++;
    program = job.fromScratch().steps();
    nextStep = 0;
  }
}
