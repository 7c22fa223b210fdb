package frond.controller.core.wire;

import static frond.controller.core.wire.FlowMessages.FACTORY;
import static org.assertj.core.api.Assertions.assertThat;

import frond.controller.api.flow.ApplicationId;
import frond.controller.api.flow.FlowEntry;
import frond.controller.core.Datapath.OwnedRule;
import frond.openflow.flow.Action;
import frond.openflow.flow.Field;
import frond.openflow.flow.FlowRule;
import frond.openflow.flow.Selector;
import frond.openflow.flow.Treatment;
import frond.openflow.net.PortNumber;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.Unpooled;
import java.util.List;
import java.util.OptionalInt;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.projectfloodlight.openflow.exceptions.OFParseError;
import org.projectfloodlight.openflow.protocol.OFFlowMod;
import org.projectfloodlight.openflow.protocol.OFFlowModCommand;
import org.projectfloodlight.openflow.protocol.OFFlowStatsEntry;
import org.projectfloodlight.openflow.protocol.match.MatchField;
import org.projectfloodlight.openflow.types.EthType;
import org.projectfloodlight.openflow.types.IPv6Address;
import org.projectfloodlight.openflow.types.TableId;
import org.projectfloodlight.openflow.types.U64;

class FlowMessagesTest {
  private static final ApplicationId OWNER = ApplicationId.named("test");

  static Stream<Selector> selectors() {
    Selector ipv4 = Selector.ALL.with(Field.ETH_TYPE, 0x0800);
    Selector ipv6 = Selector.ALL.with(Field.ETH_TYPE, 0x86dd);
    return Stream.of(
        Selector.ALL,
        Selector.ALL.with(Field.IN_PORT, 0xffffff00L).with(Field.METADATA, -2, -2),
        Selector.ALL.with(Field.ETH_DST, 0x66L << 40, 0xff00ffff0000L).with(Field.ETH_SRC, 1),
        Selector.ALL.with(Field.VLAN_VID, 0),
        Selector.ALL.with(Field.VLAN_VID, 0x1000, 0x1000).with(Field.VLAN_PCP, 0),
        Selector.ALL.with(Field.VLAN_VID, 0x1ffe).with(Field.VLAN_PCP, 7),
        ipv4.with(Field.IPV4_DST, 0xc0a80000L, 0xffff0000L).with(Field.IPV4_SRC, 0xffffffffL),
        ipv4.with(Field.IP_PROTO, 6).with(Field.TCP_SRC, 65535).with(Field.TCP_DST, 80),
        ipv4.with(Field.IP_PROTO, 17).with(Field.UDP_SRC, 53).with(Field.UDP_DST, 0),
        Selector.ALL
            .with(Field.ETH_TYPE, 0x86dd)
            .with(Field.IP_PROTO, 58)
            .with(Field.ICMPV6_TYPE, 135),
        ipv6.with(Field.IPV6_SRC, -2).with(Field.IPV6_SRC_LOW, 1),
        ipv6.with(Field.IPV6_SRC, 0x2001L << 48, -1L << 32).with(Field.IPV6_DST_LOW, 5, 0xff),
        Selector.ALL.with(Field.ETH_TYPE, 0x0806).with(Field.ARP_OP, 2).with(Field.ARP_THA, 9));
  }

  @ParameterizedTest
  @MethodSource("selectors")
  void aRuleSurvivesTheWire(Selector selector) throws OFParseError {
    Treatment treatment =
        Treatment.of(
                new Action.PushVlan(),
                new Action.SetField(Field.VLAN_VID, 0x1005),
                new Action.SetField(Field.ETH_DST, 3),
                new Action.SetQueue(7),
                new Action.SetField(Field.IP_TTL, 200),
                new Action.DecrementTtl(),
                new Action.PopVlan(),
                new Action.Output(PortNumber.CONTROLLER))
            .deferring(new Action.Output(new PortNumber(4)))
            .writingMetadata(4)
            .thenTable(200);
    FlowRule rule =
        new FlowRule(
            3, FlowRule.MAX_PRIORITY, selector, treatment, new FlowRule.Timeouts(7, 65535));
    ByteBuf bytes = Unpooled.buffer();
    FlowMessages.add(new OwnedRule(OWNER, rule)).writeTo(bytes);
    OFFlowMod sent = (OFFlowMod) FACTORY.getReader().readFrom(bytes);
    OFFlowStatsEntry reported =
        FACTORY
            .buildFlowStatsEntry()
            .setCookie(sent.getCookie())
            .setTableId(sent.getTableId())
            .setPriority(sent.getPriority())
            .setIdleTimeout(sent.getIdleTimeout())
            .setHardTimeout(sent.getHardTimeout())
            .setMatch(sent.getMatch())
            .setInstructions(sent.getInstructions())
            .build();
    assertThat(FlowMessages.entry(reported)).contains(new FlowEntry(OWNER, rule, 0, 0, 0));
  }

  @Test
  void theLibraryReadsWhatWasMeant() {
    Selector selector =
        Selector.ALL
            .with(Field.ETH_TYPE, 0x86dd)
            .with(Field.IPV6_DST, 0x2001_0db8L << 32)
            .with(Field.IPV6_DST_LOW, 0x100, 0xff00);
    Treatment treatment =
        new Treatment(
            List.of(new Action.PushVlan(0x88a8)),
            true,
            List.of(),
            new Treatment.Metadata(2, 6),
            OptionalInt.of(9));
    OFFlowMod sent =
        FlowMessages.add(new OwnedRule(OWNER, new FlowRule(3, 7, selector, treatment)));

    assertThat(sent.getCommand()).isEqualTo(OFFlowModCommand.ADD);
    assertThat(sent.getMatch())
        .isEqualTo(
            FACTORY
                .buildMatch()
                .setExact(MatchField.ETH_TYPE, EthType.IPv6)
                .setMasked(
                    MatchField.IPV6_DST,
                    IPv6Address.of("2001:db8::100"),
                    IPv6Address.of("ffff:ffff:ffff:ffff::ff00"))
                .build());
    assertThat(sent.getInstructions())
        .containsExactly(
            FACTORY
                .instructions()
                .applyActions(List.of(FACTORY.actions().pushVlan(EthType.of(0x88a8)))),
            FACTORY.instructions().clearActions(),
            FACTORY.instructions().writeMetadata(U64.of(2), U64.of(6)),
            FACTORY.instructions().gotoTable(TableId.of(9)));
  }

  @Test
  void aRuleThatDoesMoreIsLeftOutRatherThanMisread() {
    OFFlowStatsEntry reported =
        FACTORY
            .buildFlowStatsEntry()
            .setInstructions(
                List.of(
                    FACTORY.instructions().applyActions(List.of(FACTORY.actions().decMplsTtl()))))
            .build();
    assertThat(FlowMessages.entry(reported)).isEmpty();
  }
}
