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
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.projectfloodlight.openflow.exceptions.OFParseError;
import org.projectfloodlight.openflow.protocol.OFFlowMod;
import org.projectfloodlight.openflow.protocol.OFFlowStatsEntry;

class FlowMessagesTest {
  private static final ApplicationId OWNER = ApplicationId.named("test");

  static Stream<Selector> selectors() {
    Selector ipv4 = Selector.ALL.with(Field.ETH_TYPE, 0x0800);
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
            .with(Field.ICMPV6_TYPE, 135));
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
                new Action.PopVlan(),
                new Action.Output(PortNumber.CONTROLLER))
            .deferring(new Action.Output(new PortNumber(4)))
            .writingMetadata(4)
            .thenTable(200);
    FlowRule rule = new FlowRule(3, FlowRule.MAX_PRIORITY, selector, treatment);
    ByteBuf bytes = Unpooled.buffer();
    FlowMessages.add(new OwnedRule(OWNER, rule)).writeTo(bytes);
    OFFlowMod sent = (OFFlowMod) FACTORY.getReader().readFrom(bytes);
    OFFlowStatsEntry reported =
        FACTORY
            .buildFlowStatsEntry()
            .setCookie(sent.getCookie())
            .setTableId(sent.getTableId())
            .setPriority(sent.getPriority())
            .setMatch(sent.getMatch())
            .setInstructions(sent.getInstructions())
            .build();
    assertThat(FlowMessages.entry(reported)).contains(new FlowEntry(OWNER, rule, 0, 0, 0));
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
