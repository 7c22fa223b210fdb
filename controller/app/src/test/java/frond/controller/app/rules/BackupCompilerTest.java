package frond.controller.app.rules;

import static org.assertj.core.api.Assertions.assertThat;

import frond.controller.app.fabric.VerifiedPlan;
import frond.openflow.fabric.Fabric;
import frond.openflow.fabric.Layout;
import frond.openflow.fabric.Layout.Station;
import frond.openflow.fabric.Wiring;
import frond.openflow.flow.Field;
import frond.openflow.flow.Frame;
import frond.openflow.net.ConnectPoint;
import frond.openflow.net.DeviceId;
import frond.openflow.net.DeviceLink;
import frond.openflow.net.PortNumber;
import frond.openflow.table.Egress;
import frond.openflow.table.FlowTables;
import frond.openflow.table.TableEntry;
import frond.openflow.table.Traversal;
import frond.plan.Forwarder;
import frond.plan.Plan;
import frond.plan.request.BufferModel;
import frond.plan.request.ClassRequest;
import frond.plan.request.ClassScheme;
import frond.plan.request.Protection;
import frond.plan.request.Request;
import frond.plan.request.RoutingRequest;
import frond.plan.request.Scheme;
import frond.topologies.Topologies;
import frond.topologies.model.Topology;
import frond.topologies.support.Progress;
import frond.topologies.testing.TestTopologies;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

/** Runs the rules in the emulated switches' pipeline, and sets every path beside the plan's. */
class BackupCompilerTest {
  private static final ClassRequest PROTECTED =
      ClassRequest.DEFAULT.withProtection(Protection.LINKS);

  private record Hop(DeviceLink link, long tag, int lane) {}

  private record Path(List<Hop> hops, boolean delivered) {}

  static IntStream seeds() {
    return IntStream.range(0, 16);
  }

  @ParameterizedTest
  @MethodSource("seeds")
  void rulesTakeThePlansBackupsOnRandomNetworks(int seed) {
    Random random = new Random(seed);
    Topology topology =
        TestTopologies.connected(random, 4 + random.nextInt(6), 1 + random.nextInt(6));
    Scheme scheme = List.of(Scheme.values()).get(seed % Scheme.values().length);
    new Network(topology, scheme, PROTECTED).check();
  }

  @ParameterizedTest
  @CsvSource({
    "ring:7, SHORTEST, FEWEST",
    "ring:5, COMPACT, HOPS",
    "ring:5, COMPACT, DESTINATION",
    "ring:6, COMPACT, NONE",
    "torus:3x4, ECMP, FEWEST",
    "'fattree:4,1', ECMP, FEWEST"
  })
  void soDoTheyUnderEveryKindOfClassAndWithSets(
      String network, Scheme scheme, ClassScheme classes) {
    Network checked = new Network(Topologies.get(network), scheme, PROTECTED.withScheme(classes));
    checked.check();
    assertThat(checked.sentBack).isPositive();
  }

  @Test
  void soDoTheyWithSeveralStages() {
    Network checked =
        new Network(
            Topologies.get("ring:6"), Scheme.SHORTEST, PROTECTED.withBuffers(BufferModel.NODE));
    assertThat(checked.plan.backups().stageCount()).isGreaterThan(1);
    checked.check();
  }

  @Test
  void soDoTheyWithParallelLinksAndBridges() {
    new Network(TestTopologies.of("a-b a-b b-c c-d d-b d-e"), Scheme.SHORTEST, PROTECTED).check();
  }

  private static final class Network {
    private final Plan plan;
    private final Fabric fabric;
    private final Topology topology;
    private final Layout layout;
    private final StaticRules rules;
    private final Map<ConnectPoint, DeviceLink> cables = new HashMap<>();
    private final Set<ConnectPoint> down = new HashSet<>();
    private final Map<DeviceId, FlowTables> switches = new HashMap<>();
    private int sentBack;

    Network(Topology network, Scheme scheme, ClassRequest classes) {
      Request request = new Request(RoutingRequest.of(scheme).withEffort(0.02), classes);
      VerifiedPlan verified =
          VerifiedPlan.of(Wiring.of(network, note -> {}), request, Progress.NONE);
      plan = verified.plan();
      fabric = verified.fabric();
      topology = fabric.topology();
      layout = Layout.of(fabric, 1);
      rules = new StaticRules(verified, layout);
      fabric.links().forEach(link -> cables.put(link.src(), link));
    }

    /** Each link down, each with another, and each up but closed as an old plan's links are. */
    void check() {
      load(Set.of());
      comparePaths(List.of(), Set.of());
      List<DeviceLink> links = layout.cables();
      for (int at = 0; at < links.size(); at++) {
        DeviceLink link = links.get(at);
        assertThat(fail(List.of(link))).allMatch(Path::delivered);
        fail(List.of(link, links.get((at + 1) % links.size())));
      }
      down.clear();
      for (DeviceLink link : links) {
        load(ends(List.of(link)));
        comparePaths(List.of(link), ends(List.of(link)));
      }
    }

    private List<Path> fail(List<DeviceLink> links) {
      down.clear();
      down.addAll(ends(links));
      return comparePaths(links, down);
    }

    private static Set<ConnectPoint> ends(List<DeviceLink> links) {
      Set<ConnectPoint> ends = new HashSet<>();
      links.forEach(link -> ends.addAll(List.of(link.src(), link.dst())));
      return ends;
    }

    private void load(Set<ConnectPoint> closed) {
      for (Layout.Bridge bridge : layout.bridges()) {
        DeviceId device = bridge.device();
        InstalledRules held =
            new InstalledRules(rules.at(device), rules.groupsAt(device))
                .closing(port -> closed.contains(new ConnectPoint(device, port)));
        assertThat(held.rules()).map(rule -> rule.key()).doesNotHaveDuplicates();
        FlowTables tables = new FlowTables(port -> !down.contains(new ConnectPoint(device, port)));
        held.groups().forEach(tables.groups()::put);
        held.rules()
            .forEach(r -> tables.add(new TableEntry(r, new TableEntry.Options(0, 0, 0, 0))));
        switches.put(device, tables);
      }
    }

    /** Returns the paths of the pairs that are still joined. */
    private List<Path> comparePaths(List<DeviceLink> links, Set<ConnectPoint> ends) {
      Forwarder forwarder = new Forwarder(plan);
      forwarder.watch(
          channel -> fabric.link(channel).filter(l -> ends.contains(l.src())).isPresent());
      List<Path> joined = new ArrayList<>();
      for (Station from : layout.stations()) {
        Set<DeviceId> reached = reached(from.host().location().device(), ends);
        for (Station to :
            layout.stations().stream().filter(other -> !other.equals(from)).toList()) {
          Set<Path> planned = new HashSet<>();
          int source = fabric.endpointFor(from.host().location()).orElseThrow();
          int target = fabric.endpointFor(to.host().location()).orElseThrow();
          int tag = forwarder.firstTag(source, plan.routes().label(target));
          walk(forwarder, source, Forwarder.SOURCE, tag, target, List.of(), planned);
          Set<Path> taken = new HashSet<>();
          Frame frame =
              Frame.of(rules.addressOf(to).mac(), from.host().mac(), 0x88b5, new byte[46]);
          run(frame, from.host().location(), to, List.of(), taken);
          assertThat(taken).as("%s to %s without %s", from, to, links).isEqualTo(planned);
          if (reached.contains(to.host().location().device())) {
            joined.addAll(taken);
          }
        }
      }
      return joined;
    }

    private Set<DeviceId> reached(DeviceId start, Set<ConnectPoint> ends) {
      Set<DeviceId> reached = new HashSet<>(Set.of(start));
      for (boolean grew = true; grew; ) {
        grew = false;
        for (DeviceLink link : cables.values()) {
          grew |=
              !ends.contains(link.src())
                  && reached.contains(link.src().device())
                  && reached.add(link.dst().device());
        }
      }
      return reached;
    }

    private void walk(
        Forwarder forwarder,
        int node,
        int in,
        int tag,
        int target,
        List<Hop> hops,
        Set<Path> paths) {
      int label = plan.routes().label(target);
      int choices = node == target ? 0 : forwarder.ask(node, in, label, tag);
      if (choices == 0) {
        paths.add(new Path(hops, node == target));
      }
      for (int choice = 0; choice < choices; choice++) {
        forwarder.ask(node, in, label, tag);
        int channel = topology.channel(node, forwarder.port(choice));
        int next = forwarder.tag(choice);
        int lane = forwarder.lane(choice);
        List<Hop> more =
            fabric.link(channel).map(link -> with(hops, new Hop(link, next, lane))).orElse(hops);
        walk(
            forwarder, topology.head(channel), topology.portIn(channel), next, target, more, paths);
      }
    }

    private void run(Frame frame, ConnectPoint at, Station to, List<Hop> hops, Set<Path> paths) {
      assertThat(hops).hasSizeLessThanOrEqualTo(cables.size());
      List<Egress> egresses =
          Traversal.ofEveryChoice(
                  switches.get(at.device()), at.port(), frame, Traversal.Observer.NONE)
              .egresses();
      if (egresses.isEmpty()) {
        paths.add(new Path(hops, false));
      }
      for (Egress egress : egresses) {
        boolean back = egress.port().equals(PortNumber.IN_PORT);
        sentBack += back ? 1 : 0;
        ConnectPoint out = back ? at : new ConnectPoint(at.device(), egress.port());
        DeviceLink link = cables.get(out);
        if (link == null || down.contains(out) || (!back && out.equals(at))) {
          paths.add(new Path(hops, out.equals(to.host().location()) && !egress.frame().isTagged()));
        } else {
          Hop hop = new Hop(link, egress.frame().get(Field.VLAN_PCP), egress.bufferClass());
          run(egress.frame(), link.dst(), to, with(hops, hop), paths);
        }
      }
    }

    private static List<Hop> with(List<Hop> hops, Hop next) {
      List<Hop> more = new ArrayList<>(hops);
      more.add(next);
      return more;
    }
  }
}
