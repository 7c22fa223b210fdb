package frond.openflow.emulated;

import static frond.openflow.testing.OpenFlow.ANY;
import static frond.openflow.testing.OpenFlow.OF;
import static frond.openflow.testing.OpenFlow.add;
import static frond.openflow.testing.OpenFlow.apply;
import static frond.openflow.testing.OpenFlow.output;
import static frond.openflow.testing.OpenFlow.packetOut;
import static java.nio.charset.StandardCharsets.US_ASCII;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import frond.emulator.Settings;
import frond.emulator.engine.DropCause;
import frond.emulator.engine.Listener;
import frond.emulator.result.Result;
import frond.emulator.traffic.Flow;
import frond.emulator.traffic.Traffic;
import frond.openflow.emulated.ScriptedController.Peer;
import frond.openflow.emulated.ScriptedController.Script;
import frond.plan.request.BufferModel;
import frond.topologies.support.BadInputException;
import frond.topologies.support.Progress;
import frond.topologies.testing.TestTopologies;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.projectfloodlight.openflow.protocol.OFAggregateStatsReply;
import org.projectfloodlight.openflow.protocol.OFFlowModFlags;
import org.projectfloodlight.openflow.protocol.OFFlowRemoved;
import org.projectfloodlight.openflow.protocol.OFMessage;
import org.projectfloodlight.openflow.protocol.OFPacketIn;
import org.projectfloodlight.openflow.protocol.match.Match;
import org.projectfloodlight.openflow.protocol.match.MatchField;
import org.projectfloodlight.openflow.types.MacAddress;
import org.projectfloodlight.openflow.types.OFPort;

/** Controllers that are crude, broken or no controllers at all, over real sockets. */
@Timeout(300)
class OtherControllersIT {
  /** Switch a has port 1 to b and its host on 2; b has 1 to a, 2 to c and 3; c has 1 and 2. */
  private static final String LINE = "a-b b-c";

  /** For where the time-out is not meant to pass. */
  private static final Duration LONG = Duration.ofMinutes(2);

  private static final Duration SHORT = Duration.ofSeconds(3);

  private final List<String> notes = new ArrayList<>();
  private String topology = LINE;
  private Traffic traffic = Traffic.uniform(0.1, 200);
  private Duration linger = Duration.ZERO;
  private boolean staticArp;

  private Result run(Duration timeout, Script script) throws IOException {
    try (ScriptedController controller = new ScriptedController(script)) {
      return run(timeout, controller.address());
    }
  }

  private Result run(Duration timeout, InetSocketAddress address) {
    ControllerSettings settings =
        new ControllerSettings(address, timeout, Duration.ofMillis(100), linger, staticArp);
    try (ControlledNetwork network =
        new ControlledNetwork(
            TestTopologies.of(topology),
            Settings.DEFAULT.hardware(),
            settings,
            notes::add,
            Progress.NONE)) {
      network.awaitProgramming();
      return network.run(BufferModel.LINK, Settings.DEFAULT, traffic, Listener.NONE);
    }
  }

  private void assertFails(Duration timeout, Script script, String... words) {
    assertThatThrownBy(() -> run(timeout, script))
        .isInstanceOf(BadInputException.class)
        .hasMessageStartingWith("the controller at 127.0.0.1:")
        .hasMessageContainingAll(words);
    assertThat(notes).isEmpty();
  }

  private static Script saying(byte[] bytes) {
    return peer -> {
      peer.send(bytes);
      peer.stayUntilTheEnd();
    };
  }

  private static Script installing(OFMessage.Builder rule) {
    OFMessage message = rule.build();
    return peer -> {
      peer.greet();
      peer.send(message);
      peer.stayUntilTheEnd();
    };
  }

  @Test
  void anAbsentOne() throws IOException {
    try (Socket deaf = new Socket()) {
      deaf.bind(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0));

      assertThatThrownBy(
              () -> run(Duration.ofSeconds(1), (InetSocketAddress) deaf.getLocalSocketAddress()))
          .isInstanceOf(BadInputException.class)
          .hasMessageContaining("cannot be reached");
    }
  }

  @Test
  void aWebServer() {
    assertFails(LONG, saying("HTTP/1.1 400 Bad Request\r\n".getBytes(US_ASCII)), "not OpenFlow");
  }

  @Test
  void oneThatSpeaksOtherVersions() {
    HexFormat hex = HexFormat.of();
    assertFails(LONG, saying(hex.parseHex("0100000800000001")), "0x01 but not 1.3");
    assertFails(LONG, saying(hex.parseHex("06000010000000010001000800000062")), "but not 1.3");
    assertFails(LONG, saying(hex.parseHex("0101000c0000000100000000")), "does not accept");
  }

  @Test
  void oneThatTurnsToGarbage() {
    assertFails(
        LONG,
        saying(HexFormat.of().parseHex("0400000800000001" + "0405000100000002")),
        "not OpenFlow");
  }

  @Test
  void aSilentOne() {
    assertFails(Duration.ofSeconds(1), Peer::stayUntilTheEnd, "handshake in 1 s");
  }

  @Test
  void oneThatGoesAwayAtOnce() {
    assertFails(LONG, Peer::greet, "closed the connection of switch");
  }

  @Test
  void oneThatGoesAwayDuringTheTraffic() {
    traffic = Traffic.uniform(0.1, Long.MAX_VALUE - 1);
    assertFails(
        LONG,
        peer -> {
          peer.greet();
          peer.send(add(1, ANY, apply(output(OFPort.FLOOD))).build());
          awaitPackets(peer, 1000);
        },
        "closed the connection of switch");
  }

  private static long awaitPackets(Peer peer, long count) throws IOException {
    long seen = 0;
    while (seen < count) {
      peer.send(OF.buildAggregateStatsRequest().build());
      seen = peer.next(OFAggregateStatsReply.class).getPacketCount().getValue();
    }
    return seen;
  }

  @Test
  void oneWhoseRulesAreRefused() {
    assertFails(
        SHORT,
        installing(add(1, ANY, apply(output(OFPort.NORMAL)))),
        "has not programmed the network in 3 s: no switch has a rule",
        "FLOW_MOD with ACTION_BAD_OUT_PORT");
  }

  @Test
  void oneThatDropsEverything() {
    assertFails(SHORT, installing(add(1, ANY)), "0 of 6 pairs", "a gets no ARP reply from b");
  }

  @Test
  void floodingRulesTakePacketsThroughTheBuffersOfATree() throws IOException {
    topology = "a-b b-c b-d Ha-a Hb-b Hc-c Hd-d";
    traffic = Traffic.flows(List.of(Flow.of(4, 7, 50)));

    Result result = run(LONG, installing(add(1, ANY, apply(output(OFPort.FLOOD)))));

    assertThat(result.delivered()).isEqualTo(50);
    assertThat(result.meanHops()).isEqualTo(4);
    assertThat(notes).isEmpty();
  }

  @Test
  void aHubThatInstallsNoRouteCarriesThePacketsItself() throws IOException {
    Result result =
        run(
            SHORT,
            peer -> {
              peer.greet();
              peer.send(add(0, ANY, apply(output(OFPort.CONTROLLER))).build());
              while (true) {
                OFPacketIn packet = peer.next(OFPacketIn.class);
                OFPort in = packet.getMatch().get(MatchField.IN_PORT);
                peer.send(packetOut(in, packet.getData(), output(OFPort.FLOOD)));
              }
            });

    assertThat(result.delivered()).isEqualTo(200);
    assertThat(notes.get(0)).contains("0 of 6 pairs", "goes to the controller at switch a");
  }

  @Test
  void aMissingRuleLosesPacketsAndIsNamed() throws IOException {
    staticArp = true;
    int[][] ports = {{2, 1, 1}, {1, 3, 0}, {1, 1, 2}};

    Result result = run(SHORT, routing(ports));

    assertThat(result.drops()).containsOnlyKeys(DropCause.NO_ROUTE);
    assertThat(result.delivered()).isPositive();
    assertThat(notes)
        .hasSize(2)
        .allMatch(note -> note.contains("is dropped at switch b (no rule in table 0 matches)"));
    assertThat(notes.get(0)).contains("4 of 6 pairs");
  }

  @Test
  void packetsThatTheControllerKeepsAreLostAfterOneWait() throws IOException {
    staticArp = true;
    traffic = Traffic.flows(List.of(Flow.of(0, 2, 1000)));
    int[][] ports = {{2, 1, 1}, {1, 3, 0}, {1, 1, 2}};

    Result result =
        run(
            SHORT,
            peer -> {
              route(peer, ports[(int) peer.greet() - 1]);
              peer.send(add(0, ANY, apply(output(OFPort.CONTROLLER))).build());
              peer.stayUntilTheEnd();
            });

    assertThat(result.dropped()).isEqualTo(1000);
    assertThat(notes.get(1))
        .endsWith("from a to c, goes to the controller at switch b, and no further");
  }

  @Test
  void aForwardingLoopIsNoDeadlock() throws IOException {
    staticArp = true;
    topology = "a-b b-c c-a c-d";
    traffic = Traffic.flows(List.of(Flow.of(0, 3, 300), Flow.of(1, 3, 300), Flow.of(2, 3, 300)));
    int[][] ports = {{3, 1, 2, 1}, {1, 3, 2, 2}, {2, 1, 4, 2}, {1, 1, 1, 2}};

    Result result = run(SHORT, routing(ports));

    assertThat(result.deadlocked()).isFalse();
    assertThat(result.drops()).containsEntry(DropCause.LOOP, 900L);
    assertThat(notes.get(0)).contains("to d goes round in a circle");
  }

  /** The ports by switch and destination, with 0 for no rule. */
  private static Script routing(int[][] ports) {
    return peer -> {
      route(peer, ports[(int) peer.greet() - 1]);
      peer.stayUntilTheEnd();
    };
  }

  private static void route(Peer peer, int[] ports) throws IOException {
    for (int host = 1; host <= ports.length; host++) {
      if (ports[host - 1] > 0) {
        Match match = OF.buildMatch().setExact(MatchField.ETH_DST, MacAddress.of(host)).build();
        peer.send(add(1, match, apply(output(ports[host - 1]))).build());
      }
    }
  }

  @Test
  void lingeringSwitchesShowTheirCountersAndLetRulesExpire() throws IOException {
    staticArp = true;
    topology = "a-b";
    traffic = Traffic.flows(List.of(Flow.of(0, 1, 70)));
    linger = LONG;
    CompletableFuture<Long> counted = new CompletableFuture<>();

    Result result =
        run(
            LONG,
            peer -> {
              boolean isFirst = peer.greet() == 1;
              route(peer, isFirst ? new int[] {2, 1} : new int[] {1, 2});
              if (isFirst) {
                peer.stayUntilTheEnd();
              }
              long packets = awaitPackets(peer, 70);
              peer.send(
                  add(0, ANY)
                      .setHardTimeout(1)
                      .setFlags(Set.of(OFFlowModFlags.SEND_FLOW_REM))
                      .build());
              peer.next(OFFlowRemoved.class);
              counted.complete(packets);
            });

    assertThat(result.delivered()).isEqualTo(70);
    assertThat(counted).isCompletedWithValue(70L);
  }
}
