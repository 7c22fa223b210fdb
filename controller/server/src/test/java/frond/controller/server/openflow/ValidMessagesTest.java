package frond.controller.server.openflow;

import static frond.controller.server.testing.Eventually.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import frond.controller.api.flow.ApplicationId;
import frond.controller.api.flow.FlowEntry;
import frond.controller.server.testing.FakeSwitch;
import frond.controller.server.testing.ProviderFixture;
import frond.openflow.flow.FlowRule;
import frond.openflow.flow.Selector;
import frond.openflow.flow.Treatment;
import frond.openflow.net.ConnectPoint;
import frond.openflow.net.DeviceId;
import frond.openflow.net.Host;
import frond.openflow.net.MacAddress;
import java.io.IOException;
import java.time.Duration;
import java.util.Collections;
import java.util.HexFormat;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.Test;

/** Messages that OpenFlow 1.3 allows and OpenFlowJ does not know, written out by hand. */
class ValidMessagesTest extends ProviderFixture {
  private static final DeviceId ONE = new DeviceId(1);
  private static final String IN_PORT_2 = "80000004 00000002";
  private static final List<String> UNKNOWN_FIELDS =
      List.of(
          "00010004 00000007", // reg0
          "00014204 00000007", // pkt_mark
          "0001da10" + "fd".repeat(16), // tun_ipv6_src
          "80004204 00010001", // a basic field that came after 1.3, in a size of its own
          "ffff5406 4f4e4600 0002"); // an experimenter's

  private final List<String> log = new CopyOnWriteArrayList<>();

  @Override
  protected Running start() throws IOException {
    return OpenFlowProviderTest.listening(
        (level, message) -> log.add(message), Duration.ofSeconds(15));
  }

  private static int size(String hex) {
    return hex.replace(" ", "").length() / 2;
  }

  private static byte[] message(int type, String body) {
    String hex = "04%02x%04x00000000%s".formatted(type, 8 + size(body), body);
    return HexFormat.of().parseHex(hex.replace(" ", ""));
  }

  private static String match(String fields) {
    int length = 4 + size(fields);
    return "0001%04x%s%s".formatted(length, fields, "00".repeat(-length & 7));
  }

  private static byte[] packetIn(String fields, long sender) {
    String frame = HexFormat.of().formatHex(frameFrom(sender).bytes());
    return message(
        10,
        "ffffffff %04x 0100 %s%s0000%s"
            .formatted(size(frame), "00".repeat(8), match(fields), frame));
  }

  private static String rule(String fields, String instructions) {
    String rest = "00".repeat(46) + match(fields) + instructions;
    return "%04x%s".formatted(2 + size(rest), rest);
  }

  private void awaitHostAtPort2(long mac) {
    eventually(
        () ->
            assertThat(ask(all -> all.hosts().getHost(new MacAddress(mac))).map(Host::location))
                .isEqualTo(Optional.of(ConnectPoint.of(1, 2))));
  }

  private void assertStillServed(FakeSwitch fake) {
    fake.receive(2, frameFrom(0x99).bytes());
    awaitHostAtPort2(0x99);
    assertThat(log).noneMatch(line -> line.contains("disconnected"));
  }

  @Test
  void aPacketWithUnknownFieldsIsDelivered() {
    FakeSwitch fake = connected(1);
    long mac = 0x10;
    for (String field : UNKNOWN_FIELDS) {
      fake.sendBytes(packetIn(field + IN_PORT_2 + field, ++mac));
      awaitHostAtPort2(mac);
    }
  }

  @Test
  void oneWhoseFieldOverrunsItsMatchIsStillMalformed() {
    FakeSwitch fake = connected(1);
    fake.sendBytes(packetIn(IN_PORT_2 + "0001da10 fd00", 0x10));
    eventually(() -> assertThat(fake.isConnected()).isFalse());
    assertThat(log).anyMatch(line -> line.contains("malformed message of type 10"));
  }

  @Test
  void noOtherExtensionCostsTheConnection() {
    FakeSwitch fake = connected(1);
    for (int reason = 0; reason < 4; reason++) {
      String start = "00".repeat(10) + "%02x".formatted(reason) + "00".repeat(29);
      UNKNOWN_FIELDS.forEach(field -> fake.sendBytes(message(11, start + match(field))));
    }
    fake.sendBytes(message(1, "ffff 0a28 4f4e4600 00"));
    fake.sendBytes(message(1, "0005 00ff"));
    fake.sendBytes(message(4, "00002320 0000001e 00"));
    fake.sendBytes(message(19, "ffff 0000 00000000 00abcdef 00000001"));
    fake.sendBytes(
        message(
            19,
            "000c 0000 00000000 0050" + "00".repeat(62) + "fffe 000c 00abcdef 00000001 00000000"));
    fake.sendBytes(
        message(
            23,
            "00000001 00000000 00000001 00000001 0020 000000000000 ffff 0010 00000000 00abcdef 00000000"));
    fake.sendBytes(
        message(
            12,
            "00 00000000000000 ffffff00 00000000"
                + "02".repeat(8)
                + "e9".repeat(16)
                + "ff".repeat(32)));
    assertStillServed(fake);
    assertThat(log)
        .anyMatch(line -> line.endsWith("error 2600 of the experimenter 0x4f4e4600"))
        .anyMatch(line -> line.endsWith("type 5 and code 255"));
  }

  @Test
  void anApplicationsFaultIsNotTheSwitchs() {
    FakeSwitch fake = connected(1);
    provider
        .services()
        .thread()
        .execute(
            () ->
                provider
                    .services()
                    .packets()
                    .addListener(
                        packet -> {
                          throw new IllegalStateException("a fault");
                        }));
    fake.receive(2, frameFrom(0x10).bytes());
    assertStillServed(fake);
    assertThat(log).anyMatch(line -> line.contains("internal error"));
  }

  @Test
  void othersRulesHideNoneOfOursHoweverStrangeOrMany() {
    FakeSwitch fake = connected(1);
    String learns = "0004 0018 00000000 ffff 0010 00002320 0fff 000000000000";
    String more = "0001 0001 00000000";
    fake.holdForeignRules(
        List.of(
            message(
                19,
                more + rule(UNKNOWN_FIELDS.get(2), "") + rule("", learns) + rule(IN_PORT_2, ""))));
    ApplicationId ours = ApplicationId.named("ours");
    FlowRule rule = new FlowRule(0, 100, Selector.ALL, Treatment.DROP);
    ask(all -> all.flows().setFlowRules(ours, ONE, List.of(rule))).join();
    assertThat(listed()).filteredOn(entry -> !entry.application().isMarked()).hasSize(1);

    String large = rule("", "0004 fa08 00000000" + "0018 0008 00000000".repeat(8000));
    fake.holdForeignRules(Collections.nCopies(140, message(19, more + large)));
    assertThat(listed()).extracting(FlowEntry::rule).contains(rule);
    assertStillServed(fake);
  }

  private List<FlowEntry> listed() {
    return ask(all -> all.flows().getFlowEntries(ONE)).join();
  }

  @Test
  void anAuxiliaryConnectionsPacketsAreTheSwitchs() {
    FakeSwitch main = connected(1);
    FakeSwitch auxiliary = newSwitch(1).auxiliary().connect(provider.address());
    eventually(
        () -> {
          auxiliary.receive(2, frameFrom(0x10).bytes());
          assertThat(ask(all -> all.hosts().getHosts()).size()).isOne();
        });
    auxiliary.close();
    assertStillServed(main);
  }
}
