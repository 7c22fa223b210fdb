package frond.controller.app;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import frond.controller.api.flow.ApplicationId;
import frond.controller.api.packet.InboundPacket;
import frond.controller.app.RoutingStatus.State;
import frond.controller.app.fabric.FabricPlanner;
import frond.controller.app.fabric.VerifiedPlan;
import frond.controller.app.rules.CompiledPlan;
import frond.controller.app.rules.Pipeline;
import frond.controller.app.testing.Dataplane;
import frond.controller.app.testing.Dataplane.Packet;
import frond.controller.app.testing.Expected;
import frond.controller.app.testing.Testbed;
import frond.controller.app.testing.Testbed.Emitted;
import frond.openflow.fabric.Layout;
import frond.openflow.fabric.Wiring;
import frond.openflow.flow.FlowRule;
import frond.openflow.flow.Group;
import frond.openflow.flow.Selector;
import frond.openflow.flow.Treatment;
import frond.openflow.net.ConnectPoint;
import frond.openflow.net.DeviceId;
import frond.openflow.net.DeviceLink;
import frond.openflow.net.Host;
import frond.openflow.net.MacAddress;
import frond.openflow.net.PortNumber;
import frond.plan.Plan;
import frond.plan.request.ClassRequest;
import frond.plan.request.ClassScheme;
import frond.plan.request.Request;
import frond.plan.request.RoutingRequest;
import frond.plan.request.Scheme;
import frond.plan.verify.Changeover;
import frond.topologies.support.BadInputException;
import frond.topologies.support.Progress;
import frond.topologies.testing.TestTopologies;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

class RoutingApplicationIT {
  private static final String RING = "a-b b-c c-d d-e e-f f-a a-d";

  private record Sent(Host from, Host to, Packet packet) {}

  private final Random hashes = new Random(3);
  private Layout layout;
  private Testbed network;

  @AfterEach
  void stop() {
    network.close();
    assertThat(network.log).noneMatch(line -> line.contains("internal error"));
  }

  private void build(String topology, Scheme scheme) {
    layout = Layout.of(Wiring.of(TestTopologies.of(topology), note -> {}), 1);
    network = new Testbed(layout).start(settings(scheme)).connectAll();
  }

  private static Request settings(Scheme scheme) {
    return Request.DEFAULT.with(RoutingRequest.of(scheme).withEffort(0.1));
  }

  private VerifiedPlan running(Scheme scheme) {
    build(RING, scheme);
    network.awaitPlan(7);
    network.introduceAll();
    return network.awaitPlan(7);
  }

  /** Between any two rule changes, new packets set out and those under way take a step. */
  private List<Sent> keepSending() {
    List<Sent> sent = new ArrayList<>();
    Random random = new Random(7);
    network.afterEachChange(
        () -> {
          sent.forEach(each -> each.packet().step());
          for (int more = 0; more < 4; more++) {
            int from = random.nextInt(6);
            sent.add(
                send(
                    network.hosts.get(from),
                    network.hosts.get((from + 1 + random.nextInt(5)) % 6)));
          }
        });
    return sent;
  }

  private Sent send(Host from, Host to) {
    return new Sent(from, to, network.dataplane().send(from, to.mac(), hashes.nextInt(256)));
  }

  private void assertFollows(List<Sent> sent, VerifiedPlan... plans) {
    network.provider(
        core -> {
          assertThat(sent).isNotEmpty();
          for (Sent each : sent) {
            assertThat(each.packet().finish().reached(each.to())).as("%s", each).isTrue();
            assertThat(List.of(plans))
                .flatMap(plan -> Expected.paths(plan, each.from(), each.to()))
                .contains(each.packet().hops());
          }
        });
  }

  private void assertAllPairsFollow(VerifiedPlan plan, List<Host> hosts) {
    List<Sent> sent = new ArrayList<>();
    hosts.forEach(a -> hosts.stream().filter(b -> !b.equals(a)).forEach(b -> sent.add(send(a, b))));
    assertFollows(sent, plan);
  }

  private void awaitSettled() {
    network.await(() -> network.application().status().join().state() == State.SETTLED);
  }

  @Test
  void noPacketIsLostOrSeesTwoPlansWhileLabelsAndRoutesChange() {
    VerifiedPlan before = running(Scheme.SHORTEST);

    List<Sent> sent = keepSending();
    network.application().reroute(settings(Scheme.TREE)).join();
    awaitSettled();
    VerifiedPlan after = network.awaitPlan(7);
    assertThat(after.plan().scheme()).isEqualTo("tree");
    assertThat(IntStream.range(0, 6)).anyMatch(node -> after.address(node) != before.address(node));
    assertFollows(sent, before, after);
    assertAllPairsFollow(after, network.hosts);
  }

  @Test
  void noPacketIsLostWhileGroupsComeAndGo() {
    running(Scheme.ECMP);
    List<Sent> sent = keepSending();

    network.application().reroute(settings(Scheme.COMPACT)).join();
    awaitSettled();

    network.provider(
        core -> {
          assertThat(sent).isNotEmpty().allMatch(each -> each.packet().finish().reached(each.to()));
          assertThat(layout.bridges())
              .flatMap(bridge -> network.dataplane().groups().apply(bridge.device()))
              .isEmpty();
        });
  }

  @Test
  void aFailureIsRoutedRoundWithoutTellingTheHosts() {
    VerifiedPlan whole = running(Scheme.COMPACT);
    network.emitted.clear();
    DeviceLink link = layout.cables().get(0);
    network.provider(core -> core.linkVanished(link.src()));
    VerifiedPlan repaired = network.awaitPlan(6);
    assertAllPairsFollow(repaired, network.hosts);
    network.provider(core -> core.linkDetected(link));
    assertThat(network.awaitPlan(7)).isSameAs(whole);
    assertAllPairsFollow(whole, network.hosts);
    assertThat(network.emitted).isEmpty();
  }

  @ParameterizedTest
  @EnumSource(names = {"COMPACT", "ECMP"})
  void aRestartedControllerWaitsForLateSwitchesAndThenWritesNothing(Scheme scheme)
      throws InterruptedException {
    running(scheme);
    awaitSettled();
    int changes = network.changes.get();
    network.start(settings(scheme));
    layout.bridges().subList(0, 4).forEach(bridge -> network.connect(bridge.device()));
    Thread.sleep(500); // several times the quiet that would otherwise start a plan
    layout.bridges().subList(4, 6).forEach(bridge -> network.connect(bridge.device()));
    awaitSettled();
    assertThat(network.changes).hasValue(changes);
    assertAllPairsFollow(network.awaitPlan(7), network.hosts);
  }

  @Test
  void aSwitchThatRefusesRulesIsReportedAndRoutedRound() {
    running(Scheme.COMPACT);
    DeviceId full = layout.bridges().get(5).device();
    network.refusing.add(full);
    network.application().reroute(settings(Scheme.ILS)).join();
    assertAllPairsFollow(network.awaitPlan(5), network.hosts.subList(0, 5));
    assertThat(network.log)
        .anyMatch(line -> line.contains(full + " did not") && line.contains("TABLE_FULL"));
  }

  @Test
  void aSwitchWithoutGroupsGetsSinglePathsUntilItLeaves() {
    layout = Layout.of(Wiring.of(TestTopologies.of("a-b b-c c-d d-a d-e e-b"), note -> {}), 1);
    network = new Testbed(layout).start(settings(Scheme.ECMP));
    DeviceId plain = layout.bridges().get(4).device();
    network.groupTypes.put(plain, Set.of());
    network.connectAll().awaitPlan(6);
    network.introduceAll();

    VerifiedPlan single = network.awaitPlan(6);
    assertThat(single.plan().routes().groups()).isZero();
    assertAllPairsFollow(single, network.hosts);
    assertThat(network.log)
        .filteredOn(line -> line.contains(plain.toString()))
        .singleElement()
        .asString()
        .contains("single paths", "no groups");

    network.provider(core -> core.deviceDisconnected(plain));
    assertThat(network.awaitPlan(4).plan().routes().groups()).isPositive();
  }

  @Test
  void anOldPlansBucketsStayOffALinkThatALaterPlanLacks() {
    VerifiedPlan plan = running(Scheme.ECMP);
    Deployment old = new Deployment(new CompiledPlan(plan, CompiledPlan.FIRST_VERSION), Set.of());
    ConnectPoint end = layout.cables().get(0).src();
    Supplier<Stream<PortNumber>> bucketPorts =
        () -> old.transitRules(end.device()).groups().stream().flatMap(Group::outputs);
    assertThat(bucketPorts.get()).contains(end.port());

    old.keepTo(
        old.links().stream().filter(link -> !link.src().equals(end)).collect(Collectors.toSet()));
    old.keepTo(old.links());

    assertThat(bucketPorts.get()).isNotEmpty().doesNotContain(end.port());
  }

  private VerifiedPlan runningProtected(Scheme scheme) {
    layout = Layout.of(Wiring.of(TestTopologies.of(RING), note -> {}), 1);
    network = new Testbed(layout).start(FabricPlanner.withBackups(settings(scheme))).connectAll();
    network.awaitPlan(7);
    network.introduceAll();
    return network.awaitPlan(7);
  }

  @ParameterizedTest
  @EnumSource(names = {"ILS", "ECMP"})
  void withBackupsNoPacketIsLostFromAFailureToItsProtectedRepair(Scheme scheme) {
    VerifiedPlan whole = runningProtected(scheme);
    DeviceLink link = layout.cables().get(0);
    List<Sent> sent = keepSending();
    network.cut(link);
    VerifiedPlan repair = network.awaitPlan(6);
    assertThat(repair.plan().isProtected()).isTrue();
    assertThat(Changeover.isSafe(List.of(whole.plan()), repair.plan(), Progress.NONE)).isTrue();
    int diverted = whole.plan().classes().tagCount();
    network.provider(
        core ->
            assertThat(sent)
                .allMatch(each -> each.packet().finish().reached(each.to()))
                .anyMatch(
                    each ->
                        each.packet().hops().stream().anyMatch(hop -> hop.priority() >= diverted)));
    network.mend(link);
    assertThat(network.awaitPlan(7)).isSameAs(whole);
  }

  @Test
  void aLossThatBackupsCannotMendIsRepairedFirstAndProtectedAfterwards() {
    runningProtected(Scheme.COMPACT);
    network.provider(core -> core.deviceDisconnected(layout.bridges().get(5).device()));
    assertThat(network.awaitPlan(5).plan().isProtected()).isFalse();
    awaitSettled();
    VerifiedPlan later = network.awaitPlan(5);
    assertThat(later.plan().isProtected()).isTrue();
    assertAllPairsFollow(later, network.hosts.subList(0, 5));
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void switchesUnfitForBackupsKeepTheirSets(boolean tooFewTables) {
    layout = Layout.of(Wiring.of(TestTopologies.of(RING), note -> {}), 1);
    network = new Testbed(layout).start(FabricPlanner.withBackups(settings(Scheme.ECMP)));
    if (tooFewTables) {
      network.tableCount = Pipeline.BACKUP;
    } else {
      layout.bridges().forEach(b -> network.groupTypes.put(b.device(), Set.of(Group.Type.SELECT)));
    }
    Plan plan = network.connectAll().awaitPlan(7).plan();
    assertThat(plan.isProtected()).isFalse();
    assertThat(plan.routes().groups()).isPositive();
    assertThat(network.log).anyMatch(line -> line.contains("without backups"));
  }

  @Test
  void aSwitchThatStallsIsRoutedRoundUntilItAnswers() {
    VerifiedPlan whole = running(Scheme.COMPACT);
    DeviceId slow = layout.bridges().get(5).device();
    CompletableFuture<Void> stall = new CompletableFuture<>();
    network.stalls.put(slow, stall);
    network.cut(layout.cables().get(0));
    assertAllPairsFollow(network.awaitPlan(4), network.hosts.subList(0, 5));
    assertThat(network.log).anyMatch(line -> line.contains(slow + " does not answer"));
    network.mend(layout.cables().get(0));
    network.provider(core -> stall.complete(null));
    assertThat(network.awaitPlan(7)).isSameAs(whole);
    assertAllPairsFollow(whole, network.hosts);
  }

  @Test
  void settingsThatTheNetworkDoesNotAllowChangeNothing() {
    VerifiedPlan plan = running(Scheme.COMPACT);
    ClassRequest tooFew = ClassRequest.DEFAULT.withScheme(ClassScheme.HOPS).withMaxClasses(2);
    assertThatThrownBy(network.application().reroute(Request.DEFAULT.with(tooFew))::join)
        .hasCauseInstanceOf(BadInputException.class);
    assertThat(network.awaitPlan(7)).isSameAs(plan);
    assertThat(network.application().status().join().settings())
        .isEqualTo(settings(Scheme.COMPACT).within(VerifiedPlan.MAX_CLASSES));
  }

  @Test
  void everyBroadcastReachesEachOtherHostOnceWhileTheTreeChanges() {
    running(Scheme.COMPACT);
    List<Sent> sent = new ArrayList<>();
    network.afterEachChange(
        () -> {
          sent.forEach(each -> each.packet().step());
          Host from = network.hosts.get(sent.size() % 6);
          sent.add(new Sent(from, from, network.dataplane().send(from, MacAddress.BROADCAST)));
        });
    // The cable still carries, so no copy is lost to the old tree.
    DeviceLink link = layout.cables().get(0);
    network.provider(core -> core.linkVanished(link.src()));
    network.awaitPlan(6);
    network.provider(core -> core.linkDetected(link));
    network.awaitPlan(7);
    awaitSettled();

    network.provider(
        core -> {
          for (Sent each : sent) {
            assertThat(Dataplane.exits(each.packet(), MacAddress.BROADCAST))
                .containsExactlyInAnyOrderElementsOf(
                    network.hosts.stream()
                        .filter(host -> !host.equals(each.from()))
                        .map(Host::location)
                        .toList());
          }
          List<Dataplane.Hop> hops =
              sent.stream()
                  .flatMap(each -> each.packet().all())
                  .flatMap(copy -> copy.hops().stream())
                  .toList();
          assertThat(hops).allMatch(hop -> hop.priority() == 7 && hop.queue() == 7);
          assertThat(hops.stream().map(Dataplane.Hop::link).distinct())
              .as("links of several trees")
              .hasSizeGreaterThan(2 * 5);
        });
  }

  @Test
  void firstPacketsGoByRulesOnceAndOnlyWhereCablesDo() {
    build("a-b b-c c-a x", Scheme.COMPACT);
    network.awaitPlan(3);
    List<Host> hosts = network.hosts;
    Host a = hosts.get(0);
    hosts.subList(1, 4).forEach(host -> network.send(host, MacAddress.BROADCAST));
    network.await(() -> network.emitted.size() == 4);
    network.emitted.clear();

    network.send(a, hosts.get(3).mac());
    network.send(a, new MacAddress(0x0180_c200_0002L));
    network.send(a, hosts.get(1).mac());
    network.send(a, new MacAddress(99));
    network.await(() -> network.emitted.size() >= 3);
    awaitSettled();

    assertThat(network.emitted)
        .noneMatch(Emitted::carried)
        .map(Emitted::port)
        .containsExactlyInAnyOrder(
            hosts.get(1).location(), hosts.get(1).location(), hosts.get(2).location());
    assertAllPairsFollow(network.awaitPlan(3), hosts.subList(0, 2));
    network.provider(
        core ->
            assertThat(network.dataplane().send(a, hosts.get(2).mac()).finish().exit())
                .as("no rule for a host that nobody here talks to")
                .map(ConnectPoint::port)
                .contains(PortNumber.CONTROLLER));
  }

  @Test
  void aPacketThatAnotherRuleSendsToTheControllerIsNeitherCarriedNorGivenBackForEver() {
    running(Scheme.COMPACT);
    Host from = network.hosts.get(0);
    List<InboundPacket> punted = new CopyOnWriteArrayList<>();
    FlowRule punt =
        new FlowRule(Pipeline.STAMP, 5000, Selector.ALL, Treatment.output(PortNumber.CONTROLLER));
    List<CompletableFuture<Void>> written = new ArrayList<>();
    network.provider(
        core -> {
          core.services().packets().addListener(punted::add);
          written.add(
              core.services()
                  .flows()
                  .setFlowRules(
                      ApplicationId.named("other"), from.location().device(), List.of(punt)));
        });
    written.get(0).join();
    network.emitted.clear();

    network.send(from, network.hosts.get(3).mac());
    awaitSettled();

    assertThat(punted).hasSizeBetween(2, 40);
    assertThat(network.emitted).isEmpty();
  }

  @Test
  void aSwitchWithNoRoomForMoreDestinationsStillDeliversAndStaysInThePlan() {
    build(RING, Scheme.COMPACT);
    network.room = 3;
    network.stacksTags = false;
    network.awaitPlan(7);
    network.introduceAll();
    network.await(
        () ->
            network.emitted.stream()
                    .filter(sent -> !sent.frame().destination().isMulticast())
                    .count()
                == 30);

    network.application().reroute(settings(Scheme.TREE)).join();

    assertThat(network.awaitPlan(7).plan().scheme()).isEqualTo("tree");
    network.await(() -> network.log.toString().contains("did not stack 2 VLAN tags"));
  }

  /** On a ring, the trees from two roots send packets so that together they close a circle. */
  private List<Sent> changeBetweenRootsOfARing(int maxClasses) {
    Request tree = Request.DEFAULT.with(RoutingRequest.of(Scheme.TREE)).within(maxClasses);
    layout = Layout.of(Wiring.of(TestTopologies.of("a-b b-c c-d d-e e-f f-a"), note -> {}), 1);
    network = new Testbed(layout).start(tree.with(tree.routing().withRoot("s1"))).connectAll();
    Plan before = network.awaitPlan(6).plan();
    network.introduceAll();
    awaitSettled();
    List<Sent> sent = keepSending();
    network.application().reroute(tree.with(tree.routing().withRoot("s4"))).join();
    awaitSettled();
    VerifiedPlan after = network.awaitPlan(6);
    assertThat(Changeover.isSafe(List.of(before), after.plan(), Progress.NONE)).isFalse();
    assertThat(after.plan().classes().count()).isOne();
    assertAllPairsFollow(after, network.hosts);
    network.provider(core -> sent.forEach(each -> each.packet().finish()));
    return sent;
  }

  @Test
  void plansThatCouldDeadlockTogetherAreBridgedOnSpareLanesAndLoseNothing() {
    List<Sent> sent = changeBetweenRootsOfARing(2);
    assertThat(sent).allMatch(each -> each.packet().reached(each.to()));
    assertThat(network.log)
        .anyMatch(line -> line.contains("classes 2"))
        .noneMatch(line -> line.contains("drain"));
  }

  @Test
  void withNoLaneToSpareNothingIsLetInUntilTheOldPacketsAreGone() {
    List<Sent> sent = changeBetweenRootsOfARing(1);
    assertThat(sent).anyMatch(each -> !each.packet().reached(each.to()));
    assertThat(network.log)
        .anyMatch(line -> line.contains("drain first"))
        .noneMatch(line -> line.contains("classes 2"));
  }
}
