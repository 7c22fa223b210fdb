package frond.openflow.emulated.datapath;

import static frond.openflow.testing.OpenFlow.ANY;
import static frond.openflow.testing.OpenFlow.OF;
import static frond.openflow.testing.OpenFlow.add;
import static frond.openflow.testing.OpenFlow.apply;
import static frond.openflow.testing.OpenFlow.output;
import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import frond.openflow.flow.Field;
import frond.openflow.flow.Frame;
import frond.openflow.table.Egress;
import frond.openflow.testing.Frames;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.projectfloodlight.openflow.protocol.OFFlowModFailedCode;
import org.projectfloodlight.openflow.protocol.OFFlowModFlags;
import org.projectfloodlight.openflow.protocol.OFFlowRemoved;
import org.projectfloodlight.openflow.protocol.OFFlowRemovedReason;
import org.projectfloodlight.openflow.protocol.OFFlowStatsEntry;
import org.projectfloodlight.openflow.protocol.action.OFAction;
import org.projectfloodlight.openflow.protocol.errormsg.OFFlowModFailedErrorMsg;
import org.projectfloodlight.openflow.protocol.instruction.OFInstruction;
import org.projectfloodlight.openflow.protocol.match.Match;
import org.projectfloodlight.openflow.protocol.match.MatchField;
import org.projectfloodlight.openflow.types.EthType;
import org.projectfloodlight.openflow.types.IPv4AddressWithMask;
import org.projectfloodlight.openflow.types.IPv6AddressWithMask;
import org.projectfloodlight.openflow.types.MacAddress;
import org.projectfloodlight.openflow.types.OFPort;
import org.projectfloodlight.openflow.types.TableId;
import org.projectfloodlight.openflow.types.U64;
import org.projectfloodlight.openflow.types.VlanPcp;

class RulesTest {
  private static final Match NARROW = towards("192.168.0.0/24");
  private static final Match WIDE = towards("192.168.0.0/16");
  private static final Match APART = towards("10.0.0.0/8");

  private final Bench bench = new Bench();

  private static Match towards(String prefix) {
    return OF.buildMatch()
        .setExact(MatchField.ETH_TYPE, EthType.IPv4)
        .setMasked(MatchField.IPV4_DST, IPv4AddressWithMask.of(prefix))
        .build();
  }

  private void addThree() {
    bench.tell(add(3, NARROW, apply(output(1))).setCookie(U64.of(0x11)));
    bench.tell(add(2, WIDE, apply(output(2))).setCookie(U64.of(0x12)));
    bench.tell(add(1, APART, apply(output(3))).setCookie(U64.of(0x21)));
  }

  private List<Match> matches() {
    return bench.rules().stream().map(OFFlowStatsEntry::getMatch).toList();
  }

  private record Listed(int priority, long value, long mask, int queue) {}

  @ParameterizedTest
  @ValueSource(longs = {1, 2, 3, 4})
  void looksUpWhatASearchOfAllRulesFinds(long seed) {
    Random random = new Random(seed);
    List<Listed> listed = new ArrayList<>();
    for (int step = 0; step < 400; step++) {
      if (!listed.isEmpty() && random.nextInt(5) < 2) {
        Listed gone = listed.remove(random.nextInt(listed.size()));
        bench.tell(OF.buildFlowDeleteStrict().setPriority(gone.priority()).setMatch(match(gone)));
      } else {
        long mask = 0b111000 | random.nextInt(8);
        int priority = 1000 * random.nextInt(60) + step;
        Listed rule = new Listed(priority, random.nextLong() & mask, mask, random.nextInt(8));
        listed.add(rule);
        bench.tell(
            add(priority, match(rule), apply(OF.actions().setQueue(rule.queue()), output(2))));
      }
      for (long address = 0; address < 64; address++) {
        long to = address;
        assertThat(
                bench.receive(1, Frames.UDP.with(Field.ETH_DST, to)).stream()
                    .map(Egress::bufferClass)
                    .findAny())
            .isEqualTo(
                listed.stream()
                    .filter(rule -> (to & rule.mask()) == rule.value())
                    .max(Comparator.comparingInt(Listed::priority))
                    .map(Listed::queue));
      }
    }
  }

  private static Match match(Listed rule) {
    return OF.buildMatch()
        .setMasked(MatchField.ETH_DST, MacAddress.of(rule.value()), MacAddress.of(rule.mask()))
        .build();
  }

  @Test
  void deleteTakesNarrowerRulesUnlessItIsStrict() {
    addThree();
    bench.tell(OF.buildFlowDeleteStrict().setMatch(WIDE).setPriority(3));
    assertThat(matches()).containsExactly(NARROW, WIDE, APART);
    bench.tell(OF.buildFlowDelete().setMatch(NARROW));
    assertThat(matches()).containsExactly(WIDE, APART);
    addThree();
    bench.tell(OF.buildFlowDelete().setMatch(WIDE).setTableId(TableId.ALL));
    assertThat(matches()).containsExactly(APART);
  }

  @Test
  void deleteCanGoByCookieOrPort() {
    addThree();
    bench.tell(OF.buildFlowDelete().setOutPort(OFPort.of(2)));
    assertThat(matches()).containsExactly(NARROW, APART);
    bench.tell(OF.buildFlowDelete().setCookie(U64.of(0x20)).setCookieMask(U64.of(0xf0)));
    assertThat(matches()).containsExactly(NARROW);
  }

  @Test
  void modifyChangesOnlyInstructionsAndAddsNothing() {
    addThree();
    bench.receive(3, Frames.UDP);
    List<OFInstruction> flood = List.of(apply(output(OFPort.FLOOD)));
    bench.tell(OF.buildFlowModifyStrict().setMatch(ANY).setInstructions(flood));
    bench.tell(OF.buildFlowModify().setMatch(WIDE).setInstructions(flood).setCookie(U64.of(9)));

    assertThat(bench.rules())
        .map(
            rule ->
                tuple(
                    rule.getCookie().getValue(),
                    rule.getPacketCount().getValue(),
                    rule.getInstructions().equals(flood)))
        .containsExactly(tuple(0x11L, 1L, true), tuple(0x12L, 0L, true), tuple(0x21L, 0L, false));
  }

  @Test
  void addingARuleAgainKeepsItsCountsAndIsNoChange() {
    bench.tell(add(1, ANY, apply(output(2))));
    bench.receive(1, Frames.UDP);
    bench.tell(add(1, ANY, apply(output(2))));
    assertThat(bench.rules()).map(OFFlowStatsEntry::getPacketCount).containsExactly(U64.of(1));
    assertThat(bench.ruleChanges).isOne();

    bench.tell(add(1, ANY).setFlags(Set.of(OFFlowModFlags.RESET_COUNTS)));
    assertThat(bench.rules()).map(OFFlowStatsEntry::getPacketCount).containsExactly(U64.ZERO);
    assertThat(bench.ruleChanges).isEqualTo(2);
  }

  @Test
  void anOverlapIsRefusedOnRequest() {
    Set<OFFlowModFlags> check = Set.of(OFFlowModFlags.CHECK_OVERLAP);
    bench.tell(add(1, WIDE));
    bench.tell(add(1, APART).setFlags(check));
    bench.tell(add(2, NARROW).setFlags(check));

    assertThat(
            bench
                .ask(add(1, NARROW).setFlags(check).build(), OFFlowModFailedErrorMsg.class)
                .getCode())
        .isEqualTo(OFFlowModFailedCode.OVERLAP);
  }

  @Test
  void useKeepsARuleFromIdlingButNotFromItsHardTimeOut() {
    Set<OFFlowModFlags> report = Set.of(OFFlowModFlags.SEND_FLOW_REM);
    bench.tell(add(2, NARROW).setIdleTimeout(1000).setHardTimeout(2000).setFlags(report));
    bench.tell(add(1, APART).setIdleTimeout(1000).setFlags(report));
    bench.tell(add(1, WIDE).setIdleTimeout(1000));
    long start = System.nanoTime();
    for (int seconds : List.of(500, 1200, 2001)) {
      assertThat(matches()).contains(NARROW);
      bench.receive(1, Frames.UDP);
      bench.datapath.expireRules(start + SECONDS.toNanos(seconds));
      List<OFFlowRemoved> removed =
          bench.notices().stream().map(OFFlowRemoved.class::cast).toList();
      assertThat(removed)
          .map(each -> tuple(each.getMatch(), each.getReason(), each.getPacketCount().getValue()))
          .isEqualTo(
              switch (seconds) {
                case 500 -> List.of();
                case 1200 -> List.of(tuple(APART, OFFlowRemovedReason.IDLE_TIMEOUT, 0L));
                default -> List.of(tuple(NARROW, OFFlowRemovedReason.HARD_TIMEOUT, 3L));
              });
    }
    assertThat(matches()).isEmpty();
  }

  @Test
  void theActionSetRunsInItsOwnOrderAndKeepsTheLastOfEachKind() {
    OFAction priority = OF.actions().setField(OF.oxms().vlanPcp(VlanPcp.of((byte) 6)));
    OFAction push = OF.actions().pushVlan(EthType.VLAN_FRAME);
    bench.tell(add(1, ANY, write(output(2), priority), OF.instructions().gotoTable(TableId.of(4))));
    assertThat(bench.receive(1, Frames.UDP)).as("a miss in table 4").isEmpty();

    bench.tell(add(1, ANY, write(output(3), push)).setTableId(TableId.of(4)));
    assertThat(bench.receive(1, Frames.UDP))
        .extracting(egress -> egress.port().bits(), Egress::bufferClass)
        .containsExactly(tuple(3, 6));

    bench.tell(add(1, ANY, OF.instructions().clearActions()).setTableId(TableId.of(4)));
    assertThat(bench.receive(1, Frames.UDP)).isEmpty();
  }

  private static OFInstruction write(OFAction... actions) {
    return OF.instructions().writeActions(List.of(actions));
  }

  @Test
  void aQueueChoosesTheClassBeforeAVlanPriorityDoes() {
    OFAction pop = OF.actions().popVlan();
    bench.tell(add(1, ANY, apply(output(2), pop, output(2), OF.actions().setQueue(7), output(2))));

    assertThat(bench.receive(1, Frames.TAGGED_ICMPV6))
        .map(Egress::bufferClass)
        .containsExactly(3, 0, 7);
  }

  @Test
  void aFrameWhoseTimeToLiveRunsOutIsDropped() {
    bench.tell(add(1, ANY, apply(OF.actions().decNwTtl(), output(2))));
    Frame old = bench.receive(1, Frames.UDP.with(Field.IP_TTL, 2)).get(0).frame();

    assertThat(old.get(Field.IP_TTL)).isOne();
    assertThat(bench.receive(1, old)).isEmpty();
  }

  @Test
  void bothHalvesOfAnIpv6AddressCount() {
    for (String prefix :
        List.of("ff02::1:ff00:3/128", "ff03::1:ff00:2/128", "ff02::1:ff00:0/104")) {
      assertThat(bench.portsFor(1, Frames.TAGGED_ICMPV6)).isEmpty();
      Match match =
          OF.buildMatch()
              .setExact(MatchField.ETH_TYPE, EthType.IPv6)
              .setMasked(MatchField.IPV6_DST, IPv6AddressWithMask.of(prefix))
              .build();
      bench.tell(add(1, match, apply(output(2))));
    }
    assertThat(bench.portsFor(1, Frames.TAGGED_ICMPV6)).containsExactly(2);
  }
}
