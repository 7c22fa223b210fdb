package frond.protocols.deadlock.prevention;

import frond.protocols.deadlock.manager.Agent;
import frond.protocols.deadlock.manager.Message;
import frond.protocols.deadlock.manager.Request;
import frond.protocols.deadlock.manager.Site;
import frond.protocols.deadlock.manager.Station;
import frond.protocols.deadlock.manager.Table;
import frond.protocols.deadlock.manager.Witness;
import frond.protocols.deadlock.workload.Job;
import frond.protocols.deadlock.workload.Resource;
import frond.protocols.runtime.Variables;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;

/**
 * The one station that knows who has been allotted what. A transaction asks it for leave before it
 * goes to the sites, and tells it of each release. It gives leave for a whole request or for none
 * of it, and takes one application at a time.
 */
class Allocator extends Station {
  /** Asks for leave to make a request, and says what the transaction may lock after it. */
  private record Apply(Request request, Set<Resource> later) implements Message {
    @Override
    public String toString() {
      return "apply(" + request + ", " + request.wanted() + ")";
    }
  }

  private record Permit(Request request) implements Message {
    @Override
    public String toString() {
      return "permit(" + request + ")";
    }
  }

  private record Return(List<Resource> resources) implements Message {
    @Override
    public String toString() {
      return "return(" + Table.listed(resources) + ")";
    }
  }

  private record Claim(Job job, Set<Resource> resources) {}

  private final Map<Resource, Job> allocation = new LinkedHashMap<>();
  private final Map<Integer, Claim> claims = new HashMap<>();
  private List<Apply> postponed = new ArrayList<>();

  Allocator(int number, String name, Witness witness) {
    super(number, name, witness);
  }

  /** The agent by which a site's transactions deal with the allocator at this station. */
  static Agent clientAt(Site site, int allocator) {
    return new Agent() {
      @Override
      public boolean admits(Request request) {
        site.send(allocator, new Apply(request, site.transaction(request.job()).futureLocks()));
        return false;
      }

      @Override
      public void released(Job job, Collection<Resource> resources) {
        site.send(allocator, new Return(List.copyOf(resources)));
      }

      @Override
      public void receive(int from, Message message) {
        site.explain(
            () -> ((Permit) message).request() + " has leave, so its request goes to the sites");
        site.transaction(((Permit) message).request().job()).submit();
      }
    };
  }

  final Optional<Job> holderOf(Resource resource) {
    return Optional.ofNullable(allocation.get(resource));
  }

  /** The textbook's matrices, with a row for each transaction that holds or waits. */
  final Table table() {
    Map<Job, List<Resource>> allotted = new TreeMap<>(Comparator.comparingInt(Job::number));
    Map<Integer, List<Resource>> asked = new HashMap<>();
    allocation.forEach(
        (resource, job) -> allotted.computeIfAbsent(job, j -> new ArrayList<>()).add(resource));
    for (Apply application : postponed) {
      allotted.putIfAbsent(application.request().job(), List.of());
      asked.put(application.request().job().number(), application.request().wanted());
    }
    List<List<String>> rows = new ArrayList<>();
    allotted.forEach(
        (job, resources) ->
            rows.add(
                List.of(
                    job.name(),
                    Table.listed(resources),
                    Table.listed(asked.getOrDefault(job.number(), List.of())),
                    Table.listed(claimOf(job)))));
    return new Table(
        "The " + name(), List.of("transaction", "allocation", "postponed", "claim"), rows);
  }

  @Override
  public final void describe(Variables variables) {
    variables.set("postponed", Table.listed(postponed.stream().map(Apply::request).toList()));
    Map<Integer, List<Resource>> allotted =
        allocation.entrySet().stream()
            .collect(
                Collectors.groupingBy(
                    each -> each.getValue().number(),
                    Collectors.mapping(Map.Entry::getKey, Collectors.toList())));
    claims.forEach(
        (number, claim) ->
            variables
                .entry(
                    "allocation",
                    claim.job(),
                    Table.listed(allotted.getOrDefault(number, List.of())))
                .entry("claim", claim.job(), Table.listed(claim.resources())));
  }

  /** What the transaction has said that it may yet lock. */
  final Set<Resource> claimOf(Job job) {
    Claim claim = claims.get(job.number());
    return claim == null ? Set.of() : claim.resources();
  }

  /** Whether to give leave for a request whose resources are all free. */
  boolean approves(Request request) {
    return true;
  }

  @Override
  protected final void receive(int from, Message message) {
    if (message instanceof Apply application) {
      Set<Resource> claim = new LinkedHashSet<>(application.request().wanted());
      claim.addAll(application.later());
      claims.put(
          application.request().job().number(), new Claim(application.request().job(), claim));
      if (!isFree(application)) {
        note(() -> application.request() + " must wait: not all that it asks for is free");
      }
      consider(application);
    } else {
      explain(
          () ->
              "frees "
                  + Table.listed(((Return) message).resources())
                  + (postponed.isEmpty()
                      ? "; no request is postponed"
                      : ", and looks at the postponed requests again"));
      ((Return) message).resources().forEach(allocation::remove);
      List<Apply> waiting = postponed;
      postponed = new ArrayList<>();
      waiting.forEach(this::consider);
    }
  }

  private boolean isFree(Apply application) {
    return application.request().wanted().stream().noneMatch(allocation::containsKey);
  }

  private void consider(Apply application) {
    Request request = application.request();
    if (isFree(application) && approves(request)) {
      explain(() -> "gives " + request + " leave: all that it asks for is free");
      request.wanted().forEach(resource -> allocation.put(resource, request.job()));
      claims.put(request.job().number(), new Claim(request.job(), application.later()));
      send(request.job().home(), new Permit(request));
    } else {
      postponed.add(application);
    }
  }
}
