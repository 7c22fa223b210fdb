package frond.protocols.deadlock.manager;

import frond.protocols.deadlock.manager.LockMessage.Ask;
import frond.protocols.deadlock.manager.LockMessage.Release;
import frond.protocols.deadlock.workload.Job;
import frond.protocols.deadlock.workload.Resource;
import frond.protocols.runtime.Variables;
import java.util.Collection;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;

/** A site keeps the locks of its own resources, and runs the transactions that it is home to. */
public final class Site extends Station {
  private final Map<Resource, Lock> lockTable = new LinkedHashMap<>();
  private final Map<Integer, Transaction> transactions = new LinkedHashMap<>();
  private final Agent agent;

  Site(int number, String name, Policy policy, Witness witness) {
    super(number, name, witness);
    agent = policy.agentAt(this);
  }

  public Transaction transaction(Job job) {
    return transaction(job.number());
  }

  public Transaction transaction(int job) {
    return Objects.requireNonNull(transactions.get(job));
  }

  public Collection<Transaction> transactions() {
    return Collections.unmodifiableCollection(transactions.values());
  }

  public Lock lock(Resource resource) {
    return lockTable.computeIfAbsent(resource, absent -> new Lock(resource, this));
  }

  /** The local wait-for graph. */
  public List<Wait> waits() {
    return lockTable.values().stream().flatMap(lock -> lock.waits().stream()).toList();
  }

  /** The edges that leave one request in the local wait-for graph. */
  public List<Wait> waitsOf(Request request) {
    return request.wanted().stream()
        .filter(resource -> resource.site() == number())
        .map(resource -> lock(resource).waitOf(request))
        .flatMap(Optional::stream)
        .toList();
  }

  @Override
  public void describe(Variables variables) {
    transactions.values().forEach(transaction -> transaction.describe(variables));
    lockTable.values().forEach(lock -> lock.describe(variables));
    agent.describe(variables);
  }

  void host(Job job) {
    transactions.put(job.number(), new Transaction(job, this));
  }

  Agent agent() {
    return agent;
  }

  @Override
  protected void begin() {
    transactions.values().forEach(Transaction::begin);
  }

  @Override
  protected void receive(int from, Message message) {
    if (message instanceof Ask ask) {
      lock(ask.resource()).ask(ask.request());
    } else if (message instanceof Release release) {
      lock(release.resource()).release(release.request());
    } else if (message instanceof LockMessage answer) {
      transaction(answer.request().job()).receive(answer);
    } else if (message instanceof Transaction.Resume timer) {
      transaction(timer.job()).resume(timer);
    } else {
      agent.receive(from, message);
    }
  }

  @Override
  protected void settle() {
    agent.settle();
  }
}
