package frond.controller.server.testing;

import static frond.controller.server.testing.Eventually.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import frond.controller.api.Services;
import frond.openflow.flow.Frame;
import frond.openflow.net.ConnectPoint;
import frond.openflow.net.DeviceId;
import frond.openflow.net.DeviceLink;
import frond.openflow.net.MacAddress;
import java.net.InetSocketAddress;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;

/** A provider under test, and fake switches to connect to it. */
public abstract class ProviderFixture {
  /** A provider that is listening. Closing it ends one test's use of it. */
  public record Running(Services services, InetSocketAddress address, AutoCloseable closer) {}

  private final List<FakeSwitch> switches = new ArrayList<>();
  protected Running provider;

  /** Runs before each test. The provider must have no switch connected, and no application. */
  protected abstract Running start() throws Exception;

  @BeforeEach
  void startProvider() throws Exception {
    provider = start();
  }

  @AfterEach
  void stopProvider() throws Exception {
    switches.forEach(FakeSwitch::close);
    provider.closer().close();
  }

  protected <T> T ask(Function<Services, T> query) {
    return provider.services().call(() -> query.apply(provider.services())).join();
  }

  /** A switch that is closed after the test. */
  protected FakeSwitch newSwitch(long dpid) {
    FakeSwitch made = new FakeSwitch(dpid);
    switches.add(made);
    return made;
  }

  protected FakeSwitch connected(long dpid) {
    return connect(newSwitch(dpid), dpid);
  }

  protected FakeSwitch connect(FakeSwitch fake, long dpid) {
    fake.connect(provider.address());
    eventually(() -> assertThat(isConnected(dpid)).isTrue());
    return fake;
  }

  protected boolean isConnected(long dpid) {
    return ask(all -> all.devices().getDevice(new DeviceId(dpid))).isPresent();
  }

  /** Switches 1 and 2, once the link between their ports 1 has been found. */
  protected List<FakeSwitch> linkedPair() {
    List<FakeSwitch> pair = List.of(newSwitch(1), newSwitch(2));
    FakeSwitch.cable(pair.get(0), 1, pair.get(1), 1);
    pair.forEach(fake -> fake.connect(provider.address()));
    awaitLinks(link(1, 1, 2, 1));
    return pair;
  }

  /** Waits until these cables are the only ones. */
  protected void awaitLinks(DeviceLink... cables) {
    List<DeviceLink> expected = new ArrayList<>(List.of(cables));
    List.of(cables).forEach(link -> expected.add(link.reversed()));
    eventually(() -> assertThat(links()).containsExactlyInAnyOrderElementsOf(expected));
  }

  protected List<DeviceLink> links() {
    return ask(all -> all.links().getLinks());
  }

  protected static DeviceLink link(long a, long portA, long b, long portB) {
    return new DeviceLink(ConnectPoint.of(a, portA), ConnectPoint.of(b, portB));
  }

  /** A broadcast of no protocol in particular. */
  protected static Frame frameFrom(long mac) {
    return Frame.of(MacAddress.BROADCAST, new MacAddress(mac), 0x88b5, new byte[46]);
  }
}
