package frond.controller.app.rules;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import frond.controller.app.fabric.VerifiedPlan;
import frond.controller.app.testing.Dataplane;
import frond.controller.app.testing.Expected;
import frond.openflow.fabric.Layout;
import frond.openflow.fabric.Layout.Station;
import frond.openflow.fabric.Wiring;
import frond.openflow.flow.FlowRule;
import frond.openflow.net.DeviceId;
import frond.plan.ClassRule;
import frond.plan.Forwarder;
import frond.plan.LaneMap;
import frond.plan.Plan;
import frond.plan.Routes;
import frond.plan.ServiceLevels;
import frond.plan.Turns;
import frond.plan.request.BufferModel;
import frond.plan.request.ClassRequest;
import frond.plan.request.ClassScheme;
import frond.plan.request.Request;
import frond.plan.request.RoutingRequest;
import frond.plan.request.Scheme;
import frond.plan.testing.RandomPlans;
import frond.routing.prefix.PrefixTables;
import frond.topologies.Topologies;
import frond.topologies.model.Metric;
import frond.topologies.model.Topology;
import frond.topologies.support.Progress;
import frond.topologies.testing.TestTopologies;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class CompiledPlanTest {
  static IntStream seeds() {
    return IntStream.range(0, 36);
  }

  @ParameterizedTest
  @MethodSource("seeds")
  void rulesTakeThePlansRoutesAndClassesOnRandomNetworks(int seed) {
    Random random = new Random(seed);
    Topology whole = TestTopologies.connected(random, 2 + random.nextInt(16), random.nextInt(14));
    Topology topology = whole.withoutLinks(link -> seed % 3 == 0 && random.nextInt(4) == 0);
    BufferModel buffers = List.of(BufferModel.values()).get(seed / 6 % 2);
    check(
        plan(
            topology,
            List.of(Scheme.values()).get(seed % 6),
            ClassRequest.DEFAULT.withBuffers(buffers)));
  }

  @ParameterizedTest
  @EnumSource(ClassScheme.class)
  void everyKindOfClassIsMarkedHopByHop(ClassScheme classes) {
    ClassRequest request = ClassRequest.DEFAULT.withScheme(classes);
    check(plan(Topologies.get("ring:7"), Scheme.SHORTEST, request));
    check(plan(TestTopologies.of("a-b b-c c-a H1-a H2-a H3-b H4-c"), Scheme.BALANCED, request));
  }

  @ParameterizedTest
  @ValueSource(strings = {"a", "a b", "a>b b>c c>d d>a", "a>b b-c", "H1-a a-b b-c c-H2 H3-d H4"})
  void soAreOddNetworks(String network) {
    check(plan(TestTopologies.of(network), Scheme.COMPACT, ClassRequest.DEFAULT));
  }

  @ParameterizedTest
  @ValueSource(strings = {"a-b b-c c-d b-e", "H1-a H2-a a-b b-c b-d H3-c H4-d H5-b"})
  void theTagIsThePriorityAndTheLaneIsTheQueue(String tree) {
    ClassRule serviceLevels =
        new ClassRule() {
          @Override
          public ClassScheme scheme() {
            return ClassScheme.FEWEST;
          }

          @Override
          public int count() {
            return 3;
          }

          @Override
          public int tagCount() {
            return 5;
          }

          @Override
          public int firstTag(int source, int label) {
            return (label + 1) % 5;
          }

          @Override
          public boolean firstTagVaries() {
            return true;
          }

          @Override
          public int lane(int node, int portIn, int portOut, int tag) {
            return (portIn + 1 + 2 * portOut + tag) % 3;
          }
        };
    VerifiedPlan plain = plan(TestTopologies.of(tree), Scheme.SHORTEST, ClassRequest.DEFAULT);
    check(
        VerifiedPlan.wired(
            plain.plan().withClasses(BufferModel.LINK, serviceLevels), note -> {}, Progress.NONE));
  }

  /** Lanes that rise at each hop cannot deadlock, and these rise by more out of odd ports. */
  @ParameterizedTest
  @ValueSource(ints = {0, 1, 2, 3, 4, 5})
  void bucketsMarkPacketsWhereThePortsOfASetDiffer(int seed) {
    Topology topology =
        Wiring.of(TestTopologies.of("a-c a-d a-e b-c b-d b-e b-e"), note -> {}).topology();
    List<Turns.Turn> turns = new ArrayList<>();
    for (int channel = 0; channel < topology.channelCount(); channel++) {
      int node = topology.tail(channel);
      int out = topology.portOut(channel);
      for (int in = Forwarder.SOURCE; in < topology.degree(node); in++) {
        for (int tag = 0; tag < 4; tag++) {
          turns.add(new Turns.Turn(node, in, out, tag, tag + 1 + (out + in + 1) % 2));
        }
      }
    }
    Routes routes = RandomPlans.routes(topology, true, 0, new Random(seed));
    VerifiedPlan plan =
        VerifiedPlan.wired(
            new Plan("any", Metric.HOPS, routes, BufferModel.LINK, new Turns(turns)),
            note -> {},
            Progress.NONE);

    assertThat(routes.groups()).isPositive();
    check(plan);
  }

  @ParameterizedTest
  @CsvSource({"4, true, 1.0", "6, true, 1.21", "8, true, 1.0", "4, false, 1.1", "8, false, 1.25"})
  void flowsSpreadOverAllCoresThoughEverySwitchHashesAlike(
      int k, boolean hostsKnown, double overload) {
    Topology hosted = Topologies.get("fattree:" + k + ",1");
    int[] edges = IntStream.of(hosted.endpoints()).map(host -> hosted.neighbour(host, 0)).toArray();
    VerifiedPlan plan =
        plan(
            hostsKnown ? hosted : Topologies.get("fattree:" + k),
            Scheme.ECMP,
            ClassRequest.DEFAULT);
    int paths = k * k / 4;
    Layout layout = Layout.of(plan.fabric(), 1);
    StaticRules rules = new StaticRules(plan, layout);
    Dataplane dataplane =
        new Dataplane(rules(plan, layout)::get, rules::groupsAt, plan.fabric().links());
    Station from = layout.stations().get(hostsKnown ? 0 : edges[0]);
    Station to = layout.stations().get(hostsKnown ? edges.length - 1 : edges[edges.length - 1]);

    Map<List<Dataplane.Hop>, Long> flows =
        IntStream.range(0, 256)
            .mapToObj(
                hash ->
                    dataplane.send(from.host(), rules.addressOf(to).mac(), hash).finish().hops())
            .collect(Collectors.groupingBy(hops -> hops, Collectors.counting()));

    assertThat(flows.values()).hasSize(paths).allMatch(count -> count <= overload * 256 / paths);
  }

  @Test
  void morePrioritiesThanAVlanTagHoldsAreRefused() {
    Plan plain = plan(TestTopologies.of("a-b b-c"), Scheme.SHORTEST, ClassRequest.DEFAULT).plan();
    ClassRule nineTags =
        new ServiceLevels(
            plain.routes(), (source, target) -> 8, (node, in, out) -> LaneMap.of(level -> 0));

    assertThatThrownBy(
            () ->
                VerifiedPlan.wired(
                    plain.withClasses(BufferModel.LINK, nineTags), note -> {}, Progress.NONE))
        .hasMessageContaining("9 classes, and a VLAN priority holds 7 beside that of broadcast");
  }

  @Test
  void routeRulesAreThoseThatCompareCountsHoweverManyHostsThereAre() {
    VerifiedPlan plan = plan(Topologies.get("abilene"), Scheme.COMPACT, ClassRequest.DEFAULT);
    for (int hosts : List.of(1, 50)) {
      long routeRules =
          rules(plan, Layout.of(plan.fabric(), hosts)).values().stream()
              .flatMap(Collection::stream)
              .filter(
                  rule -> rule.table() == Pipeline.ROUTE && !Pipeline.FIXED_RULES.contains(rule))
              .count();
      assertThat(routeRules).isEqualTo(PrefixTables.of(plan.plan().routes()).ruleCount());
    }
  }

  private static VerifiedPlan plan(Topology topology, Scheme scheme, ClassRequest classes) {
    Request settings = new Request(RoutingRequest.of(scheme).withEffort(0.05), classes);
    return VerifiedPlan.of(Wiring.of(topology, note -> {}), settings, Progress.NONE);
  }

  private static Map<DeviceId, Collection<FlowRule>> rules(VerifiedPlan plan, Layout layout) {
    StaticRules rules = new StaticRules(plan, layout);
    Map<DeviceId, Collection<FlowRule>> all = new HashMap<>();
    layout.bridges().forEach(bridge -> all.put(bridge.device(), rules.at(bridge.device())));
    return all;
  }

  private static void check(VerifiedPlan plan) {
    Layout layout = Layout.of(plan.fabric(), 2);
    Random random = new Random(0);
    StaticRules addresses = new StaticRules(plan, layout);
    CompiledPlan compiled = new CompiledPlan(plan, CompiledPlan.FIRST_VERSION);
    Dataplane dataplane =
        new Dataplane(rules(plan, layout)::get, addresses::groupsAt, plan.fabric().links());
    for (Station from : layout.stations()) {
      for (Station to : layout.stations()) {
        Dataplane.Packet packet =
            dataplane
                .send(from.host(), addresses.addressOf(to).mac(), random.nextInt(256))
                .finish();
        if (!from.equals(to) && compiled.connects(from.host().location(), to.host().location())) {
          assertThat(packet.reached(to.host())).as("%s to %s", from, to).isTrue();
          assertThat(Expected.paths(plan, from.host(), to.host())).contains(packet.hops());
        } else {
          assertThat(packet.exit()).as("%s to %s", from, to).isEmpty();
        }
      }
    }
    checkUnusedAddresses(plan, layout, dataplane);
  }

  /** Even with a real host's number, and one bit beyond the addresses. */
  private static void checkUnusedAddresses(VerifiedPlan plan, Layout layout, Dataplane dataplane) {
    Set<Integer> used =
        IntStream.of(plan.plan().topology().endpoints())
            .mapToObj(plan::address)
            .collect(Collectors.toSet());
    Random random = new Random(0);
    for (Station from : layout.stations()) {
      for (int address : random.ints(40, 0, 2 << plan.addressBits()).toArray()) {
        if (!used.contains(address)) {
          WireAddress unused = new WireAddress(address, 1);
          assertThat(dataplane.send(from.host(), unused.mac()).finish().exit()).isEmpty();
        }
      }
    }
  }
}
