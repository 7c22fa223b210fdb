package frond.controller.server.openflow;

import static frond.controller.server.testing.Eventually.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import frond.controller.server.testing.FakeSwitch;
import frond.controller.server.testing.FakeSwitch.Conduct;
import frond.controller.server.testing.ProviderFixture;
import frond.openflow.net.MacAddress;
import java.io.IOException;
import java.net.Socket;
import java.time.Duration;
import java.util.HexFormat;
import java.util.List;
import java.util.Random;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Each test has a pair of good switches beside the bad peer, and they must not notice it. */
class BadPeerIT extends ProviderFixture {
  private final List<String> log = new CopyOnWriteArrayList<>();
  private List<FakeSwitch> good;

  @Override
  protected Running start() throws IOException {
    return OpenFlowProviderTest.listening(
        (level, message) -> log.add(message), Duration.ofSeconds(4));
  }

  @BeforeEach
  void connectGoodSwitches() {
    good = linkedPair();
  }

  @AfterEach
  void theOthersCarryOn() {
    assertThat(good).allMatch(FakeSwitch::isConnected);
    assertThat(links()).containsExactlyInAnyOrder(link(1, 1, 2, 1), link(2, 1, 1, 1));
    assertThat(log)
        .noneMatch(line -> line.contains("internal error") || line.contains("Exception"));
  }

  private void awaitLog(String words) {
    eventually(() -> assertThat(log).anyMatch(line -> line.contains(words)));
  }

  private Socket peer(String hex) throws IOException {
    Socket socket = new Socket(provider.address().getAddress(), provider.address().getPort());
    socket.getOutputStream().write(HexFormat.of().parseHex(hex.replace(" ", "")));
    return socket;
  }

  @ParameterizedTest
  @CsvSource({
    "474554202f20485454502f312e31, sent garbage",
    "0400000400000000, sent garbage",
    "0400000800000000 04ff000800000000, sent garbage",
    "0100000800000000, version 0x01 but not 1.3",
    "0600001000000000 0001000800000060, version 0x06 but not 1.3",
    "0400000800000000 0102000800000000, changed to OpenFlow version 0x01",
    "0400000800000000 040a000c00000000 00000000, malformed message of type 10",
    "0400000800000000 040a004000000000 0000, closed in the middle of a message"
  })
  void aBrokenStreamIsLoggedAndClosed(String bytes, String words) throws IOException {
    try (Socket socket = peer(bytes)) {
      socket.shutdownOutput();
      awaitLog(words);
      socket.setSoTimeout(60_000);
      assertThat(socket.getInputStream().readAllBytes()).startsWith(4, 0);
    }
  }

  @Test
  void soAreRandomMessagesAfterAGoodHandshake() {
    Random random = new Random(1);
    for (int dpid = 10; dpid < 70; dpid++) {
      FakeSwitch bad = connected(dpid);
      byte[] message = new byte[8 + random.nextInt(80)];
      if (dpid % 2 == 0) {
        random.nextBytes(message);
      }
      System.arraycopy(
          new byte[] {4, (byte) (dpid / 2 % 30), 0, (byte) message.length}, 0, message, 0, 4);
      bad.sendBytes(message);
      bad.sendBytes(new byte[8]);
      eventually(() -> assertThat(bad.isConnected()).isFalse());
    }
  }

  @Test
  void silenceEndsAConnectionAtAnyStage() throws IOException {
    try (Socket mute = peer("");
        Socket halting = peer("0400000800000000")) {
      FakeSwitch hung = connected(3);
      hung.behave(Conduct.HANGS);
      awaitLog(mute.getLocalPort() + " did not finish the handshake");
      awaitLog(halting.getLocalPort() + " did not finish the handshake");
      eventually(() -> assertThat(hung.isConnected()).isFalse());
    }
  }

  @Test
  void aRepeatedDatapathIdIsRefusedWhileItsHolderAnswers() {
    FakeSwitch impostor = newSwitch(1).connect(provider.address());
    awaitLog("repeats the datapath id of:0000000000000001");
    eventually(() -> assertThat(impostor.isConnected()).isFalse());
  }

  @Test
  void aFloodFromNewAddressesIsCutDownAndCostsNoOtherPortItsHost() {
    FakeSwitch flooder = connected(3);
    flooder.receive(2, frameFrom(0x77).bytes());
    eventually(
        () -> {
          long first = (1L << 32) + (System.nanoTime() & 0x7fff_ffffL);
          for (long mac = first; mac < first + 2000; mac++) {
            flooder.receive(1, frameFrom(mac).bytes());
          }
          assertThat(log).anyMatch(line -> line.contains("forgetting the oldest"));
        });
    awaitLog("of:0000000000000003/1 floods the controller");
    assertThat(ask(all -> all.hosts().getHosts()).size()).isEqualTo(1024);
    assertThat(ask(all -> all.hosts().getHost(new MacAddress(0x77))).isPresent()).isTrue();
  }

  private byte[] probeSeenAt(FakeSwitch fake, int port) {
    eventually(() -> assertThat(fake.sentOutOf(port)).isNotEmpty());
    return fake.sentOutOf(port).get(0);
  }

  /** Once this frame has made a host, all that the switch sent before it has been dealt with. */
  private void drain(FakeSwitch fake, long mac) {
    fake.receive(4, frameFrom(mac).bytes());
    eventually(
        () ->
            assertThat(ask(all -> all.hosts().getHost(new MacAddress(mac))).isPresent()).isTrue());
  }

  @Test
  void aProbeWithAnyByteChangedOrReplayedBothWaysMakesNoLink() {
    byte[] ofOne = probeSeenAt(good.get(0), 2);
    byte[] ofTwo = probeSeenAt(good.get(1), 2);
    for (int at = 14; at < ofOne.length; at++) {
      byte[] forged = ofOne.clone();
      forged[at] ^= 1;
      good.get(1).receive(2, forged);
    }
    good.get(1).receive(2, ofOne);
    good.get(0).receive(2, ofTwo);
    good.get(0).receive(2, ofOne);
    drain(good.get(0), 0x61);
    drain(good.get(1), 0x62);
    awaitLog("ignored LLDP at of:0000000000000002/2");
  }

  @Test
  void hostsThatHaveSpokenCannotRelayProbesLive() {
    good.get(0).receive(2, frameFrom(0x61).bytes());
    drain(good.get(0), 0x62);
    // The three probes that follow a switch's connecting are trusted; wait for one after them.
    eventually(() -> assertThat(good.get(1).sentOutOf(2)).hasSizeGreaterThan(3));
    FakeSwitch.cable(good.get(0), 2, good.get(1), 2);
    awaitLog("a host passed it on");
  }

  @Test
  void aSwitchThatIsBehindGetsNoMoreProbes() {
    FakeSwitch slow = connected(3);
    eventually(() -> assertThat(slow.sentOutOf(1)).hasSizeGreaterThan(3));
    slow.behave(Conduct.SKIPS_BARRIERS);
    int before = slow.sentOutOf(1).size();
    awaitLog("of:0000000000000003 has left a request unanswered");
    assertThat(slow.sentOutOf(1)).hasSizeLessThanOrEqualTo(before + 1);
  }

  @Test
  void aLinkThatFailsOneWayWithoutAReportExpires() {
    FakeSwitch third = newSwitch(3);
    FakeSwitch.cable(good.get(0), 2, third, 1);
    connect(third, 3);
    awaitLinks(link(1, 1, 2, 1), link(1, 2, 3, 1));
    third.unplug(1);
    awaitLinks(link(1, 1, 2, 1));
  }
}
