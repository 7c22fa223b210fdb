package frond.controller.server.testing;

import static frond.controller.server.testing.Eventually.eventually;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import frond.controller.api.DeviceService;
import frond.controller.api.HostService;
import frond.controller.api.SwitchException;
import frond.controller.api.flow.ApplicationId;
import frond.controller.api.flow.FlowEntry;
import frond.controller.api.packet.InboundPacket;
import frond.controller.server.testing.FakeSwitch.Conduct;
import frond.openflow.flow.Action;
import frond.openflow.flow.Field;
import frond.openflow.flow.FlowRule;
import frond.openflow.flow.Frame;
import frond.openflow.flow.Group;
import frond.openflow.flow.Group.Bucket;
import frond.openflow.flow.Selector;
import frond.openflow.flow.Treatment;
import frond.openflow.net.ConnectPoint;
import frond.openflow.net.DeviceId;
import frond.openflow.net.Host;
import frond.openflow.net.IpAddress;
import frond.openflow.net.MacAddress;
import frond.openflow.net.PortNumber;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** What an application may count on from any provider. Extend it, and implement {@link #start}. */
public abstract class ProviderContract extends ProviderFixture {
  private static final DeviceId ONE = new DeviceId(1);
  private static final ApplicationId MINE = ApplicationId.named("contract");
  private static final ApplicationId OTHER = ApplicationId.named("other");

  @Test
  void aSwitchIsListedWithItsPortsUntilItDisconnects() {
    List<DeviceService.Change> changes = new CopyOnWriteArrayList<>();
    provider.services().devices().addListener(event -> changes.add(event.type()));
    FakeSwitch fake = connected(1);
    assertThat(ask(all -> all.devices().getDevice(ONE)).orElseThrow().hardware()).isEqualTo("fake");
    assertThat(edgePortsThatAreUp()).containsExactly(1L, 2L, 3L, 4L);
    assertThat(ask(all -> all.devices().getPortStatistics(ONE)).join().get(0).packetsReceived())
        .isEqualTo(FakeSwitch.PACKETS_RECEIVED);
    fake.setPort(3, false);
    eventually(() -> assertThat(edgePortsThatAreUp()).containsExactly(1L, 2L, 4L));
    fake.close();
    eventually(() -> assertThat(isConnected(1)).isFalse());
    assertThat(changes)
        .containsSubsequence(
            DeviceService.Change.DEVICE_ADDED,
            DeviceService.Change.PORTS_UPDATED,
            DeviceService.Change.DEVICE_REMOVED);
  }

  @Test
  void linksComeAndGoInBothDirectionsWithTheirPortsAndSwitches() {
    List<FakeSwitch> pair = linkedPair();
    assertThat(edgePortsThatAreUp()).containsExactly(2L, 3L, 4L);
    pair.get(0).setPort(2, false);
    FakeSwitch.cable(pair.get(0), 2, pair.get(1), 4);
    pair.get(0).setPort(2, true);
    awaitLinks(link(1, 1, 2, 1), link(1, 2, 2, 4));
    pair.get(1).setPort(1, false);
    awaitLinks(link(1, 2, 2, 4));
    assertThat(ask(all -> all.topology().currentTopology()).clusters()).hasSize(1);
    pair.get(1).close();
    awaitLinks();
  }

  @Test
  void aHostIsKnownBeforeItsPacketIsPassedOnAndIsFollowedWhenItMoves() {
    List<FakeSwitch> pair = linkedPair();
    MacAddress mac = new MacAddress(0x42);
    List<Optional<Host>> knownAtPacket = new CopyOnWriteArrayList<>();
    List<HostService.Change> changes = new CopyOnWriteArrayList<>();
    HostService hosts = provider.services().hosts();
    provider.services().packets().addListener(packet -> knownAtPacket.add(hosts.getHost(mac)));
    hosts.addListener(event -> changes.add(event.type()));
    IpAddress address = IpAddress.v4(0x0a000007);
    pair.get(0).receive(2, arpRequest(mac, address).bytes());
    Host first = new Host(mac, ConnectPoint.of(1, 2), List.of(address));
    eventually(() -> assertThat(knownAtPacket).containsExactly(Optional.of(first)));

    pair.get(1).receive(3, frameFrom(0x42).bytes());
    Host moved = new Host(mac, ConnectPoint.of(2, 3), List.of(address));
    eventually(
        () -> assertThat(ask(all -> hosts.getHostsByIp(address)).stream()).containsExactly(moved));
    pair.get(1).setPort(3, false);
    eventually(() -> assertThat(hosts()).isEmpty());
    assertThat(changes)
        .containsExactly(
            HostService.Change.HOST_ADDED,
            HostService.Change.HOST_MOVED,
            HostService.Change.HOST_REMOVED);
  }

  @Test
  void packetsPassBothWaysButProbesAndFramesOnLinksMakeNoHosts() {
    List<InboundPacket> received = new CopyOnWriteArrayList<>();
    provider.services().packets().addListener(received::add);
    List<FakeSwitch> pair = linkedPair();
    pair.get(0).receive(1, frameFrom(0x51).bytes());
    pair.get(0).receive(2, frameFrom(0x52).bytes());
    eventually(
        () ->
            assertThat(received)
                .contains(new InboundPacket(ConnectPoint.of(1, 2), frameFrom(0x52), 0)));
    assertThat(received).noneMatch(packet -> packet.frame().type() == Frame.LLDP);
    assertThat(hosts()).map(Host::mac).containsExactly(new MacAddress(0x52));

    provider
        .services()
        .thread()
        .execute(
            () ->
                provider
                    .services()
                    .packets()
                    .emit(ONE, List.of(new PortNumber(4)), frameFrom(0x53)));
    eventually(() -> assertThat(pair.get(0).sentOutOf(4)).contains(frameFrom(0x53).bytes()));
  }

  @Test
  void aStatementReplacesOnlyItsOwnApplicationsRules() {
    FakeSwitch fake = connected(1);
    state(OTHER, List.of(rule(999))).join();
    state(MINE, IntStream.range(1, 300).mapToObj(ProviderContract::rule).toList()).join();
    assertThat(fake.rulesOf(MINE.cookie())).hasSize(299);
    state(MINE, List.of(rule(5), rule(500))).join();
    assertThat(ask(all -> all.flows().getFlowEntries(ONE)).join())
        .filteredOn(entry -> List.of(MINE, OTHER).contains(entry.application()))
        .map(FlowEntry::rule)
        .containsExactlyInAnyOrder(rule(5), rule(500), rule(999));
  }

  @Test
  void successIsNotClaimedForARuleThatIsRefusedOrSilentlyLost() {
    FakeSwitch fake = connected(1);
    state(MINE, List.of(rule(1))).join();
    fake.behave(Conduct.REFUSES);
    assertThatThrownBy(state(MINE, List.of(rule(2)))::join)
        .hasCauseInstanceOf(SwitchException.class)
        .hasMessageContaining("TABLE_FULL");
    fake.behave(Conduct.FORGETS);
    assertThatThrownBy(state(MINE, List.of(rule(3)))::join).hasMessageContaining("read back");
    fake.behave(Conduct.HANGS);
    CompletableFuture<Void> pending = state(MINE, List.of(rule(4)));
    fake.close();
    assertThatThrownBy(pending::join).hasCauseInstanceOf(SwitchException.class);
  }

  @Test
  void rulesArePutBackAfterALossAndAfterAReconnection() {
    FakeSwitch fake = connected(1);
    state(MINE, List.of(rule(1), rule(2))).join();
    fake.loseRules();
    eventually(() -> assertThat(fake.rulesOf(MINE.cookie())).hasSize(2));
    fake.close();
    eventually(() -> assertThat(isConnected(1)).isFalse());
    fake.loseRules();
    connect(fake, 1);
    eventually(() -> assertThat(fake.rulesOf(MINE.cookie())).hasSize(2));
  }

  @Test
  void groupsAreReadBackAndARefusedOneIsTheSwitchsObstacle() {
    FakeSwitch fake = connected(1);
    List<Group> groups =
        List.of(group(1, Group.Type.SELECT, 3), group(2, Group.Type.FAST_FAILOVER, 0));

    stateGroups(groups).join();

    assertThat(ask(all -> all.groups().getGroups(ONE)).join()).hasSameElementsAs(groups);
    assertThat(ask(all -> all.groups().getObstacle(ONE)).orElse("")).isEmpty();
    fake.behave(Conduct.REFUSES);
    assertThatThrownBy(stateGroups(List.of(group(3, Group.Type.SELECT, 1)))::join)
        .hasMessageContaining("OUT_OF_GROUPS");
    assertThat(ask(all -> all.groups().getObstacle(ONE)).orElse("")).contains("OUT_OF_GROUPS");
    assertThat(ask(all -> all.groups().getGroups(ONE)).join()).isEmpty();
  }

  private CompletableFuture<Void> stateGroups(List<Group> groups) {
    return ask(
        all -> {
          all.groups().setGroups(MINE, ONE, groups);
          return all.flows().setFlowRules(MINE, ONE, List.of());
        });
  }

  private static Group group(int number, Group.Type type, int weight) {
    PortNumber port = PortNumber.of(number);
    return new Group(
        MINE.groupId(number),
        type,
        List.of(new Bucket(weight, port, List.of(new Action.Output(port)))));
  }

  private CompletableFuture<Void> state(ApplicationId application, List<FlowRule> rules) {
    return ask(all -> all.flows().setFlowRules(application, ONE, rules));
  }

  private List<Long> edgePortsThatAreUp() {
    return ask(
            all ->
                all.topology().getEdgePorts(ONE).stream()
                    .filter(
                        port ->
                            all.devices()
                                .getPort(new ConnectPoint(ONE, port))
                                .orElseThrow()
                                .enabled())
                    .toList())
        .stream()
        .map(PortNumber::value)
        .toList();
  }

  private List<Host> hosts() {
    return ask(all -> all.hosts().getHosts());
  }

  private static FlowRule rule(int number) {
    return new FlowRule(
        1, 10, Selector.ALL.with(Field.ETH_DST, number), Treatment.output(new PortNumber(1)));
  }

  private static Frame arpRequest(MacAddress mac, IpAddress address) {
    ByteBuffer arp = ByteBuffer.allocate(46).putLong(0x0001_0800_0604_0001L);
    arp.put(mac.bytes()).put(address.bytes()).put(new byte[6]).putInt(0x0a000001);
    return Frame.of(MacAddress.BROADCAST, mac, Frame.ARP, arp.array());
  }
}
