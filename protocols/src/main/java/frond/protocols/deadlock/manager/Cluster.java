package frond.protocols.deadlock.manager;

import frond.protocols.deadlock.workload.Job;
import frond.protocols.deadlock.workload.Resource;
import frond.protocols.deadlock.workload.Workload;
import java.util.ArrayList;
import java.util.List;

/** All the stations of one run. No station can see it: it is for the runtime and the observer. */
public record Cluster(List<Site> sites, List<Station> stations, List<Transaction> transactions) {
  /** The stations as the run begins. */
  public static Cluster of(Workload workload, Policy policy, Witness witness) {
    List<Site> sites = new ArrayList<>();
    workload.sites().forEach(name -> sites.add(new Site(sites.size(), name, policy, witness)));
    List<Transaction> transactions = new ArrayList<>();
    for (Job written : workload.jobs()) {
      Job job = policy.prepare(written);
      Site home = sites.get(job.home());
      home.host(job);
      transactions.add(home.transaction(job));
      for (Resource resource : job.holds()) {
        sites.get(resource.site()).lock(resource).assign(Transaction.holderAtStart(job));
      }
    }
    List<Station> stations = new ArrayList<>(sites);
    stations.addAll(policy.controllers(witness));
    return new Cluster(List.copyOf(sites), List.copyOf(stations), List.copyOf(transactions));
  }

  public Lock lock(Resource resource) {
    return sites.get(resource.site()).lock(resource);
  }

  public Transaction transaction(Job job) {
    return transactions.get(job.number());
  }
}
