package frond.protocols.deadlock.observe;

import frond.protocols.deadlock.manager.Cluster;
import frond.protocols.deadlock.manager.Transaction;
import frond.protocols.deadlock.manager.Wait;
import frond.protocols.deadlock.workload.Job;
import java.util.ArrayDeque;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Queue;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.jgrapht.Graph;
import org.jgrapht.alg.connectivity.GabowStrongConnectivityInspector;
import org.jgrapht.graph.DefaultDirectedGraph;
import org.jgrapht.graph.DefaultEdge;

/**
 * The global wait-for graph as it is at this instant, read from the lock tables and transactions
 * and never from a detector. A wait counts only if no message that will end it is on its way.
 */
final class TrueGraph {
  private final Cluster cluster;

  TrueGraph(Cluster cluster) {
    this.cluster = cluster;
  }

  List<Wait> waitsOf(Job job) {
    Transaction waiter = cluster.transaction(job);
    return waiter.request().stream()
        .flatMap(request -> waiter.awaited().stream().map(r -> cluster.lock(r).waitOf(request)))
        .flatMap(Optional::stream)
        .filter(w -> cluster.transaction(w.holder().job()).keeps(w.resource(), w.holder()))
        .toList();
  }

  /** The AND model: each of them waits for one of them. */
  boolean holdsCycle(Collection<Job> jobs) {
    Predicate<Wait> inside = within(jobs);
    return jobs.stream().allMatch(job -> waitsOf(job).stream().anyMatch(inside));
  }

  /** The OR model: all that each of them is blocked on is held by one of them. */
  boolean isClosed(Collection<Job> jobs) {
    Predicate<Wait> inside = within(jobs);
    for (Job job : jobs) {
      int awaited = cluster.transaction(job).awaited().size();
      if (awaited == 0 || waitsOf(job).stream().filter(inside).count() < awaited) {
        return false;
      }
    }
    return true;
  }

  private static Predicate<Wait> within(Collection<Job> jobs) {
    Set<Integer> numbers = jobs.stream().map(Job::number).collect(Collectors.toSet());
    return wait -> numbers.contains(wait.holder().job().number());
  }

  /** Whether a chain of lasting waits leads from a transaction back to itself. */
  boolean isOnCycle(Job job, Predicate<Wait> lasting) {
    Set<Integer> reached = new HashSet<>();
    Queue<Job> toVisit = new ArrayDeque<>(List.of(job));
    while (!toVisit.isEmpty() && !reached.contains(job.number())) {
      for (Wait wait : waitsOf(toVisit.remove())) {
        if (lasting.test(wait) && reached.add(wait.holder().job().number())) {
          toVisit.add(wait.holder().job());
        }
      }
    }
    return reached.contains(job.number());
  }

  /** The largest sets of transactions in which each has a chain of waits to each. */
  List<List<Job>> components() {
    Graph<Integer, DefaultEdge> graph = new DefaultDirectedGraph<>(DefaultEdge.class);
    List<Job> jobs = cluster.transactions().stream().map(Transaction::job).toList();
    jobs.forEach(job -> graph.addVertex(job.number()));
    for (Job job : jobs) {
      waitsOf(job).forEach(wait -> graph.addEdge(job.number(), wait.holder().job().number()));
    }
    return new GabowStrongConnectivityInspector<>(graph)
        .stronglyConnectedSets().stream()
            .map(numbers -> numbers.stream().sorted().map(jobs::get).toList())
            .toList();
  }
}
