package frond.protocols.deadlock.observe;

import frond.protocols.deadlock.manager.Cluster;
import frond.protocols.deadlock.manager.Deadlock;
import frond.protocols.deadlock.manager.Lock;
import frond.protocols.deadlock.manager.Policy;
import frond.protocols.deadlock.manager.Site;
import frond.protocols.deadlock.manager.Table;
import frond.protocols.deadlock.manager.Wait;
import frond.protocols.deadlock.workload.Job;
import frond.protocols.deadlock.workload.Resource;
import frond.protocols.deadlock.workload.Workload;
import java.util.ArrayList;
import java.util.List;

/**
 * Takes snapshots of a run that is small enough to read: at its first few deadlocks, or else just
 * before anything ends its first waits.
 */
final class Album {
  private static final int MOST_RESOURCES = 40;
  private static final int MOST_SNAPSHOTS = 3;

  private final Workload workload;
  private final Cluster cluster;
  private final Policy policy;
  private final List<Snapshot> snapshots = new ArrayList<>();
  private final boolean readable;
  private boolean ofDeadlocks;

  Album(Workload workload, Cluster cluster, Policy policy) {
    this.workload = workload;
    this.cluster = cluster;
    this.policy = policy;
    readable = workload.resources().size() <= MOST_RESOURCES;
  }

  void atDeadlock(Deadlock deadlock) {
    if (!ofDeadlocks) {
      snapshots.clear();
      ofDeadlocks = true;
    }
    if (readable && snapshots.size() < MOST_SNAPSHOTS) {
      take("When " + deadlock + " is declared");
    }
  }

  void before(Job job, String event) {
    if (readable && snapshots.isEmpty() && isAnyoneWaiting()) {
      take("Just before " + job + " " + event);
    }
  }

  List<Snapshot> snapshots() {
    return List.copyOf(snapshots);
  }

  private boolean isAnyoneWaiting() {
    return cluster.transactions().stream()
        .anyMatch(transaction -> transaction.request().isPresent());
  }

  private void take(String when) {
    List<Table> tables = new ArrayList<>(List.of(lockTables(), waitForGraphs()));
    tables.addAll(policy.tables());
    snapshots.add(new Snapshot(when, tables));
  }

  private Table lockTables() {
    List<List<String>> rows = new ArrayList<>();
    for (Resource resource : workload.resources()) {
      Lock lock = cluster.lock(resource);
      String site = workload.sites().get(resource.site());
      String queue = Table.listed(lock.waits().stream().map(Wait::waiter).toList());
      lock.holder().ifPresent(h -> rows.add(List.of(resource.name(), site, h.toString(), queue)));
    }
    return new Table("Lock tables", List.of("resource", "site", "Locked_by", "queue"), rows);
  }

  private Table waitForGraphs() {
    List<List<String>> rows = new ArrayList<>();
    for (Site site : cluster.sites()) {
      rows.add(List.of(site.name(), Table.listed(site.waits())));
    }
    List<Wait> union = cluster.sites().stream().flatMap(site -> site.waits().stream()).toList();
    rows.add(List.of("(union)", Table.listed(union)));
    TrueGraph truth = new TrueGraph(cluster);
    List<Wait> ending =
        union.stream().filter(wait -> !truth.waitsOf(wait.waiter().job()).contains(wait)).toList();
    if (!ending.isEmpty()) {
      rows.add(List.of("(release on its way)", Table.listed(ending)));
    }
    return new Table("Wait-for graphs", List.of("site", "edges"), rows);
  }
}
