package frond.plan.verify;

import frond.plan.ClassRule;
import frond.plan.Forwarder;
import frond.plan.Plan;
import frond.plan.Turns;
import frond.plan.UsedMoves;
import frond.plan.UsedMoves.Move;
import frond.topologies.model.Topology;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/**
 * Proves repairs of one plan from the moves that they change. Their new dependencies are added to
 * the intact plan's graph, and a cycle is sought only from them. A packet that loops would close
 * one, so where there is none and no packet is dropped, all arrive. Threads may share it.
 */
public final class RepairProof {
  private final Plan intact;
  private final UsedMoves used;
  private final Set<Turns.Turn> turns;
  private final Map<Buffers, DependencyGraph> graphs = new ConcurrentHashMap<>();

  /** For a plan and its moves. */
  public RepairProof(Plan intact, UsedMoves used) {
    this.intact = intact;
    this.used = used;
    turns = Set.copyOf(turnsOf(intact.classes()));
  }

  /**
   * Whether a repair delivers to all pairs that are still connected, and closes no cycle even
   * together with all the intact plan's packets. Backups are left out. False refutes nothing: the
   * {@link Verifier} must then decide.
   */
  public boolean holdsFor(Plan repair) {
    ClassRule rule = repair.classes();
    if (!used.losesNone()
        || !UsedMoves.suits(repair)
        || repair.buffers() != intact.buffers()
        || !keepsTags(rule)) {
      return false;
    }
    int lanes = Math.max(rule.count(), intact.classes().count());
    Buffers buffers = new Buffers(intact.topology(), intact.buffers(), lanes);
    DependencyGraph graph = graphs.computeIfAbsent(buffers, this::intactGraph);
    if (!graph.isAcyclic()) {
      return false;
    }
    CycleSearch search = new CycleSearch(graph);
    UsedMoves.End end = used.follow(repair.routes(), move -> add(move, rule, buffers, search::add));
    return end == UsedMoves.End.LOST_NONE && search.find().isEmpty();
  }

  /** Whether a rule gives the intact plan's moves the tags that they had. */
  private boolean keepsTags(ClassRule rule) {
    Set<Turns.Turn> differing = new HashSet<>(turns);
    for (Turns.Turn turn : turnsOf(rule)) {
      if (!differing.remove(turn)) {
        differing.add(turn);
      }
    }
    return differing.stream()
        .map(Turns.Turn::node)
        .distinct()
        .flatMap(used::at)
        .allMatch(move -> move.nextTag(rule) == move.nextTag(intact.classes()));
  }

  private static List<Turns.Turn> turnsOf(ClassRule rule) {
    return rule instanceof Turns listed ? listed.turns() : List.of();
  }

  private DependencyGraph intactGraph(Buffers buffers) {
    return new DependencyGraph(
        buffers, sink -> used.all().forEach(move -> add(move, intact.classes(), buffers, sink)));
  }

  /** Passes on a move's dependency, and gives the tag after it. */
  private static int add(Move move, ClassRule rule, Buffers buffers, DependencyGraph.Sink sink) {
    Topology topology = buffers.topology();
    int held =
        move.portIn() == Forwarder.SOURCE
            ? buffers.poolOfSource(move.node())
            : buffers.poolFedBy(topology.reverse(topology.channel(move.node(), move.portIn())));
    int needed = buffers.poolFedBy(topology.channel(move.node(), move.portOut()));
    int tag = move.nextTag(rule);
    if (held != Buffers.NO_POOL) {
      sink.add(buffers.number(held, move.tag()), buffers.number(needed, tag));
    }
    return tag;
  }
}
