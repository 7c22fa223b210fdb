package frond.routing.planner;

import static org.assertj.core.api.Assertions.assertThat;

import frond.plan.Backups;
import frond.plan.ClassRule;
import frond.plan.Costs;
import frond.plan.IntervalTable;
import frond.plan.Plan;
import frond.plan.PortSet;
import frond.plan.Routes;
import frond.plan.Trace;
import frond.plan.UsedMoves;
import frond.plan.request.BufferModel;
import frond.plan.request.ClassRequest;
import frond.plan.request.ClassScheme;
import frond.plan.request.Protection;
import frond.plan.request.Request;
import frond.plan.request.RoutingRequest;
import frond.plan.request.Scheme;
import frond.plan.testing.RandomPlans;
import frond.plan.verify.Changeover;
import frond.plan.verify.RepairProof;
import frond.plan.verify.Verification;
import frond.plan.verify.Verifier;
import frond.routing.judge.Judge;
import frond.routing.path.LeastLengths;
import frond.routing.path.LengthGraph;
import frond.routing.scheme.Networks;
import frond.topologies.Topologies;
import frond.topologies.model.Metric;
import frond.topologies.model.Topology;
import frond.topologies.support.BadInputException;
import frond.topologies.support.Progress;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.OptionalLong;
import java.util.Random;
import java.util.Set;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/**
 * Holds the incremental repairs and proofs to plain ones, which start afresh and walk everything.
 */
class IncrementalRepairTest {
  private static Topology damaged(Topology intact, Random random) {
    return intact.withLinksDown(link -> intact.isDown(link) || random.nextInt(7) == 0);
  }

  @Test
  void entriesStayWhereEveryPathArrivesAndAreShortestElsewhere() {
    for (int seed = 0; seed < 300; seed++) {
      Random random = new Random(seed);
      Topology topology = seed % 10 == 0 ? Networks.untidy(seed) : RandomPlans.network(random);
      Routes routes = RandomPlans.routes(topology, random.nextBoolean(), seed % 3, random);
      Plan intact =
          new Plan(
              List.of("compact", "any", "balanced", "ecmp").get(seed % 4),
              RoutingRequest.DEFAULT.metricFor(topology),
              routes,
              BufferModel.LINK,
              new ClassRule.Single());
      Topology left = damaged(topology, random);
      Plan damaged = intact.withRoutes(routes.on(left));
      Routes mended =
          new Rerouting(intact, Progress.NONE)
              .after(left)
              .mend(Rerouting.withoutDeadPorts(damaged.routes()));

      assertThat(Verifier.verify(intact.withRoutes(mended), Progress.NONE).delivers())
          .as("seed %d", seed)
          .isTrue();
      LengthGraph graph = LengthGraph.of(new Costs(left, intact.metric()));
      for (int destination : topology.endpoints()) {
        long[] lengths = new LeastLengths(graph).towards(destination);
        for (int source : topology.endpoints()) {
          if (source != destination && lengths[source] != Costs.UNREACHABLE) {
            PortSet ports = mended.table(source).ports(mended.port(source, destination));
            if (arrives(damaged.routes(), source, destination, Set.of())) {
              assertThat(ports)
                  .isEqualTo(routes.table(source).ports(routes.port(source, destination)));
            } else {
              assertThat(ports.ports())
                  .as("seed %d", seed)
                  .allMatch(
                      port ->
                          graph.startsShortestRoute(
                              source, left.channel(source, port), destination, lengths));
            }
          }
        }
      }
    }
  }

  private static boolean arrives(Routes routes, int node, int destination, Set<Integer> passed) {
    Topology topology = routes.topology();
    int hop = routes.port(node, destination);
    Set<Integer> path = new HashSet<>(passed);
    return node == destination
        || (hop != IntervalTable.NO_PORT
            && (passed.isEmpty() || !topology.isHost(node))
            && path.add(node)
            && routes
                .table(node)
                .ports(hop)
                .ports()
                .map(port -> topology.channel(node, port))
                .allMatch(
                    out ->
                        topology.carries(out)
                            && arrives(routes, topology.head(out), destination, path)));
  }

  @Test
  void proofAgreesWithTheVerifierOnSoundAndFaultyRepairs() {
    List<Boolean> verdicts = new ArrayList<>();
    for (int seed = 0; seed < 1500; seed++) {
      Random random = new Random(seed);
      Topology topology = RandomPlans.network(random);
      Routes routes = RandomPlans.routes(topology, random.nextBoolean(), 0, random);
      ClassRule rule =
          seed % 2 == 0 ? new ClassRule.Single() : RandomPlans.turns(topology, 3, random);
      BufferModel buffers = seed % 5 == 0 ? BufferModel.NODE : BufferModel.LINK;
      Plan intact = new Plan("compact", Metric.HOPS, routes, buffers, rule);
      Topology left = damaged(topology, random);
      Routes mended =
          new Rerouting(intact, Progress.NONE)
              .after(left)
              .mend(Rerouting.withoutDeadPorts(routes.on(left)));
      Plan repair =
          intact.withRoutes(
              switch (random.nextInt(4)) {
                case 0 -> routes.on(left);
                case 1 -> RandomPlans.routes(left, true, random.nextInt(2), random);
                case 2 -> withFault(mended, random);
                default -> mended;
              });
      boolean otherRule = random.nextInt(5) == 0;
      repair = otherRule ? repair.withClasses(buffers, RandomPlans.turns(left, 3, random)) : repair;

      boolean holds =
          new RepairProof(intact, new UsedMoves(intact, Progress.NONE)).holdsFor(repair);

      boolean plain =
          Verifier.verify(repair, Progress.NONE).passed()
              && Changeover.isSafe(List.of(repair), intact, Progress.NONE);
      if (holds || !otherRule) {
        assertThat(holds).as("seed %d", seed).isEqualTo(plain);
      }
      verdicts.add(holds);
    }
    assertThat(verdicts.stream().filter(holds -> holds).count()).isBetween(300L, 1200L);
  }

  /** One label at one node goes to any port, or to none. */
  private static Routes withFault(Routes routes, Random random) {
    int nodes = routes.topology().nodeCount();
    int faulty = random.nextInt(nodes);
    int label = random.nextInt(nodes);
    int port = random.nextInt(routes.topology().degree(faulty) + 1) - 1;
    IntervalTable old = routes.table(faulty);
    List<IntervalTable.Entry> entries = new ArrayList<>();
    for (int at = 0; at < nodes; at++) {
      int hop = at == label ? port : old.lookup(at);
      if (hop != IntervalTable.NO_PORT) {
        entries.add(new IntervalTable.Entry(at, (at + 1) % nodes, old.ports(hop)));
      }
    }
    return routes.withTables(
        IntStream.range(0, nodes)
            .mapToObj(node -> node == faulty ? IntervalTable.of(entries) : routes.table(node))
            .toList());
  }

  @Test
  void outcomesAreThoseOfAFreshReplannerAndTheWholeVerifier() {
    List<Scheme> schemes = List.of(Scheme.COMPACT, Scheme.BALANCED, Scheme.ECMP, Scheme.TREE);
    List<ClassRequest> requests =
        List.of(
            ClassRequest.DEFAULT,
            ClassRequest.DEFAULT.withBuffers(BufferModel.NODE),
            ClassRequest.DEFAULT.withScheme(ClassScheme.NONE),
            ClassRequest.DEFAULT.withProtection(Protection.LINKS),
            ClassRequest.DEFAULT.withMaxClasses(2));
    for (int seed = 0; seed < 20; seed++) {
      Topology topology = Networks.untidy(seed);
      Plan intact =
          Planner.plan(
              topology,
              RoutingRequest.of(schemes.get(seed % 4)).withEffort(0),
              requests.get(seed % 5),
              Progress.NONE);
      Failures failures =
          new Failures(
              topology,
              new Failures.Scope(
                  seed % 3 == 2 ? Failures.Part.SWITCHES : Failures.Part.LINKS,
                  2,
                  OptionalLong.of(12),
                  seed));
      for (FailureCheck.Outcome outcome :
          FailureCheck.of(intact, failures, number -> number % 4 == 0, Progress.NONE)) {
        assertThat(outcome)
            .as("seed %d", seed)
            .isEqualTo(plain(intact, failures, outcome.number()));
      }
    }
  }

  @Test
  void balancedRoutesAvoidTheLinksThatFillUp() {
    Plan intact =
        Planner.plan(
            Topologies.get("fattree:8,4"),
            RoutingRequest.of(Scheme.BALANCED),
            ClassRequest.DEFAULT,
            Progress.NONE);
    Topology whole = intact.topology();
    int toCore =
        whole.linkOf(
            whole.channel(
                Trace.of(intact, whole.endpoints()[0], whole.endpoints()[127]).path().get(3), 0));
    Plan next = new Replanner(intact).repair(link -> link == toCore, Progress.NONE).plan();
    Plan pruned =
        intact.withRoutes(
            new Rerouting(
                    intact.withRequest(Request.DEFAULT.with(RoutingRequest.of(Scheme.COMPACT))),
                    Progress.NONE)
                .after(next.topology())
                .mend(Rerouting.withoutDeadPorts(intact.routes().on(next.topology()))));

    assertThat(Judge.judge(next, Progress.NONE).load().busiest())
        .isLessThan(0.95 * Judge.judge(pruned, Progress.NONE).load().busiest());
  }

  private static FailureCheck.Outcome plain(Plan intact, Failures failures, int number) {
    Plan next;
    try {
      next =
          new Replanner(intact).replan(List.of(), failures.down(number)::get, Progress.NONE).plan();
    } catch (BadInputException refusal) {
      return new FailureCheck.Unplannable(number, String.valueOf(refusal.getMessage()));
    }
    Verification found = Verifier.verify(next.withBackups(Backups.NONE), Progress.NONE);
    return new FailureCheck.Repaired(
        number,
        next.laneCount(),
        found.delivery(),
        found.cycle(),
        Changeover.cycle(intact, next, Progress.NONE));
  }
}
