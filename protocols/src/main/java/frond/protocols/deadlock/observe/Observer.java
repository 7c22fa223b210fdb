package frond.protocols.deadlock.observe;

import frond.protocols.deadlock.manager.Cluster;
import frond.protocols.deadlock.manager.Deadlock;
import frond.protocols.deadlock.manager.Policy;
import frond.protocols.deadlock.manager.Policy.Promise;
import frond.protocols.deadlock.manager.Request;
import frond.protocols.deadlock.manager.Table;
import frond.protocols.deadlock.manager.Transaction;
import frond.protocols.deadlock.manager.Wait;
import frond.protocols.deadlock.manager.Witness;
import frond.protocols.deadlock.workload.Job;
import frond.protocols.deadlock.workload.Resource;
import frond.protocols.deadlock.workload.Workload;
import java.util.BitSet;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Sets up one run and watches it, holding the policy to its promise at the instant of each act. */
public final class Observer implements Witness {
  /** What must hold at every instant. */
  public enum Safety {
    ONE_HOLDER,
    NO_DEADLOCK,
    NO_PHANTOM
  }

  private final Policy policy;
  private final Cluster cluster;
  private final TrueGraph truth;
  private final Meter meter;
  private final Album album;
  private final Map<Resource, Job> lastAcquirer = new HashMap<>();
  private final Set<List<Request>> declaredSets = new HashSet<>();
  private final BitSet declaredJobs = new BitSet();
  private final Map<Safety, String> breaches = new EnumMap<>(Safety.class);

  public Observer(Workload workload, Policy policy) {
    this.policy = policy;
    meter = new Meter(workload.jobs().size());
    cluster = Cluster.of(workload, policy, this);
    truth = new TrueGraph(cluster);
    album = new Album(workload, cluster, policy);
    for (Transaction transaction : cluster.transactions()) {
      transaction.held().forEach(resource -> lastAcquirer.put(resource, transaction.job()));
    }
  }

  public Cluster cluster() {
    return cluster;
  }

  @Override
  public void acquired(Job job, Resource resource) {
    Job last = lastAcquirer.put(resource, job);
    if (last != null && cluster.transaction(last).held().contains(resource)) {
      breaches.putIfAbsent(Safety.ONE_HOLDER, job + " and " + last + " both hold " + resource);
    }
  }

  @Override
  public void waitBegan(Wait wait) {
    meter.waitBegan(wait);
    Job waiter = wait.waiter().job();
    if (policy.promise() == Promise.PREVENTS && truth.isOnCycle(waiter, w -> !policy.preempts(w))) {
      breaches.putIfAbsent(Safety.NO_DEADLOCK, "the wait " + wait + " closes a cycle");
    }
  }

  @Override
  public void waitEnded(Wait wait) {
    meter.waitEnded(wait);
  }

  @Override
  public void declared(Deadlock deadlock) {
    List<Job> jobs = deadlock.members().stream().map(Request::job).toList();
    boolean real =
        policy.promise() == Promise.FINDS_KNOTS ? truth.isClosed(jobs) : truth.holdsCycle(jobs);
    if (!real) {
      breaches.putIfAbsent(
          Safety.NO_PHANTOM,
          "%s declares %s, but the true waits among them are: %s"
              .formatted(deadlock.finder(), deadlock, trueWaitsOf(jobs)));
    }
    if (declaredSets.add(deadlock.members())) {
      jobs.forEach(job -> declaredJobs.set(job.number()));
      meter.declared(deadlock, !real);
      album.atDeadlock(deadlock);
    }
  }

  private String trueWaitsOf(List<Job> jobs) {
    List<Wait> waits = jobs.stream().flatMap(job -> truth.waitsOf(job).stream()).toList();
    return waits.isEmpty() ? "none" : Table.listed(waits);
  }

  @Override
  public void rolledBack(Job job) {
    meter.rolledBack(job);
    album.before(job, "is rolled back");
  }

  @Override
  public void committed(Job job) {
    meter.committed(job);
    album.before(job, "commits");
  }

  /** To be called after every step of the run. */
  public void stepEnded(long now) {
    meter.stepEnded(now);
  }

  /** How a property was first broken, if it has been. */
  public Optional<String> breach(Safety property) {
    return Optional.ofNullable(breaches.get(property));
  }

  /** Once the run has ended: who has failed to commit. */
  public Optional<String> unfinished() {
    List<Job> left =
        cluster.transactions().stream()
            .filter(t -> !t.isCommitted())
            .map(Transaction::job)
            .toList();
    return left.isEmpty() ? Optional.empty() : Optional.of(Table.listed(left) + " never commit");
  }

  /** Once a run without recovery has ended: a deadlock that was not declared, or a lost grant. */
  public Optional<String> missed() {
    for (List<Job> component : truth.components()) {
      Job first = component.get(0);
      if (!cluster.transaction(first).isCommitted() && truth.waitsOf(first).isEmpty()) {
        return Optional.of(first + " waits for nobody, and yet never commits");
      }
      boolean deadlocked =
          policy.promise() == Promise.FINDS_KNOTS
              ? truth.isClosed(component)
              : truth.holdsCycle(component);
      if (deadlocked && component.stream().noneMatch(job -> declaredJobs.get(job.number()))) {
        return Optional.of("nobody declares the deadlock of " + Table.listed(component));
      }
    }
    return Optional.empty();
  }

  public Outcome outcome() {
    return meter.outcome();
  }

  public List<Snapshot> snapshots() {
    return album.snapshots();
  }
}
