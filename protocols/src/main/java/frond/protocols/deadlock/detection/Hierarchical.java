package frond.protocols.deadlock.detection;

import frond.protocols.deadlock.detection.Changes.Batch;
import frond.protocols.deadlock.detection.SiteTree.Branch;
import frond.protocols.deadlock.manager.Agent;
import frond.protocols.deadlock.manager.Deadlock;
import frond.protocols.deadlock.manager.Message;
import frond.protocols.deadlock.manager.Policy;
import frond.protocols.deadlock.manager.Request;
import frond.protocols.deadlock.manager.Site;
import frond.protocols.deadlock.manager.Station;
import frond.protocols.deadlock.manager.Table;
import frond.protocols.deadlock.manager.Wait;
import frond.protocols.deadlock.manager.Witness;
import frond.protocols.runtime.Variables;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Queue;
import java.util.Set;

/**
 * Hierarchical detection (Menasce and Muntz, 1979). The sites are the leaves of a tree of
 * controllers. Each node looks for cycles among the waits that it knows, and passes up only those
 * that can be reached from outside its own subtree. So a cycle is found at the lowest common
 * ancestor of the sites that it touches, and a wait that concerns one site costs no message.
 */
public final class Hierarchical implements Policy {
  private record Report(Batch<Wait> waits) implements Message {
    @Override
    public String toString() {
      return "report(" + String.join(", ", waits.words()) + ")";
    }
  }

  private final SiteTree tree;
  private final boolean recover;
  private final List<Node> nodes = new ArrayList<>();

  public Hierarchical(int sites, Detection options) {
    tree = new SiteTree(sites, options.fanout());
    recover = options.recover();
  }

  @Override
  public Promise promise() {
    return Promise.FINDS_CYCLES;
  }

  @Override
  public Agent agentAt(Site site) {
    Node leaf = new Node(site);
    Recovery recovery = new Recovery(site);
    return new Agent() {
      @Override
      public void waitBegan(Wait wait) {
        leaf.add(wait);
      }

      @Override
      public void waitEnded(Wait wait) {
        leaf.remove(wait);
      }

      @Override
      public void receive(int from, Message message) {
        recovery.receive(message);
      }

      @Override
      public void describe(Variables variables) {
        leaf.describe(variables);
      }

      @Override
      public void settle() {
        leaf.settle();
      }
    };
  }

  @Override
  public List<Station> controllers(Witness witness) {
    List<Station> controllers = new ArrayList<>();
    for (Branch branch : tree.controllers()) {
      controllers.add(
          new Controller(branch.number(), "controller-" + (controllers.size() + 1), witness));
    }
    return controllers;
  }

  @Override
  public List<Table> tables() {
    List<List<String>> rows = new ArrayList<>();
    for (Node node : nodes) {
      String parent = node.branch.isRoot() ? "-" : nodes.get(node.branch.parent()).station.name();
      rows.add(List.of(node.station.name(), parent, Table.listed(node.graph.all())));
    }
    return List.of(new Table("The hierarchy", List.of("node", "parent", "knows"), rows));
  }

  private final class Controller extends Station {
    private final Node node = new Node(this);

    Controller(int number, String name, Witness witness) {
      super(number, name, witness);
    }

    @Override
    public void describe(Variables variables) {
      node.describe(variables);
    }

    @Override
    protected void receive(int from, Message message) {
      Batch<Wait> waits = ((Report) message).waits();
      waits.added().forEach(wait -> note(() -> "learns of " + wait));
      waits.removed().forEach(wait -> explain(() -> "forgets " + wait + ", which has ended"));
      waits.removed().forEach(node::remove);
      waits.added().forEach(node::add);
      node.settle();
    }
  }

  /** What a leaf and a controller both do. */
  private final class Node {
    private final Station station;
    private final Branch branch;
    private final WaitGraph graph = new WaitGraph();
    private final Set<Wait> passedUp = new HashSet<>();
    private final Changes<Wait> unreported = new Changes<>();
    private final Map<Request, Set<Wait>> cycleOfVictim = new LinkedHashMap<>(); // being broken
    private final List<Request> spared = new ArrayList<>();

    Node(Station station) {
      this.station = station;
      branch = tree.branch(station.number());
      nodes.add(this);
    }

    void add(Wait wait) {
      graph.add(wait);
      breakCyclesThrough(wait);
      if (isReachedFromOutside(wait.waiter())) {
        station.explain(
            () -> "passes " + wait + " up: a wait from outside its subtree may lead to it");
        passUpFrom(wait);
      } else {
        station.explain(
            () ->
                "keeps "
                    + wait
                    + " to itself: no wait from outside its subtree is known to lead to it");
      }
    }

    void remove(Wait wait) {
      graph.remove(wait);
      if (passedUp.remove(wait)) {
        unreported.remove(wait);
      }
      List<Request> victims =
          cycleOfVictim.entrySet().stream()
              .filter(entry -> entry.getValue().contains(wait))
              .map(Map.Entry::getKey)
              .toList();
      victims.forEach(cycleOfVictim::remove);
      spared.addAll(victims);
    }

    void describe(Variables variables) {
      variables.set("wait-for graph", Table.listed(graph.all()));
    }

    void settle() {
      // If another member broke a cycle, its intended victim lives on, perhaps in other cycles.
      spared.forEach(victim -> graph.waitsOf(victim).forEach(this::breakCyclesThrough));
      spared.clear();
      if (!unreported.isEmpty()) {
        station.send(branch.parent(), new Report(unreported.take()));
      }
    }

    private void breakCyclesThrough(Wait wait) {
      while (!cycleOfVictim.containsKey(wait.waiter())) {
        Optional<List<Wait>> cycle =
            graph.cycleThrough(
                wait, (last, next) -> last.leadsTo(next) && !cycleOfVictim.containsKey(next));
        if (cycle.isEmpty()) {
          return;
        }
        Deadlock deadlock = Deadlock.cycle(station, cycle.get());
        cycleOfVictim.put(deadlock.victim(), new HashSet<>(cycle.get()));
        if (tree.lowestCommonAncestor(cycle.get()) == station.number()) {
          Recovery.found(station, deadlock, null, recover);
        }
      }
    }

    private boolean isReachedFromOutside(Request request) {
      return request.kept().keySet().stream().anyMatch(kept -> !branch.covers(kept.site()))
          || graph.waitsLeadingTo(request).stream().anyMatch(passedUp::contains);
    }

    private void passUpFrom(Wait first) {
      Queue<Wait> reached = new ArrayDeque<>(List.of(first));
      while (!reached.isEmpty()) {
        Wait wait = reached.remove();
        if (passedUp.add(wait)) {
          unreported.add(wait);
          reached.addAll(graph.waitsAfter(wait));
        }
      }
    }
  }
}
