package frond.openflow.emulated.datapath;

import static frond.openflow.testing.OpenFlow.ANY;
import static frond.openflow.testing.OpenFlow.OF;
import static frond.openflow.testing.OpenFlow.add;
import static frond.openflow.testing.OpenFlow.apply;
import static frond.openflow.testing.OpenFlow.output;
import static frond.openflow.testing.OpenFlow.packetOut;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import frond.openflow.net.PortNumber;
import frond.openflow.testing.Frames;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.projectfloodlight.openflow.protocol.OFAggregateStatsReply;
import org.projectfloodlight.openflow.protocol.OFBadRequestCode;
import org.projectfloodlight.openflow.protocol.OFCapabilities;
import org.projectfloodlight.openflow.protocol.OFControllerRole;
import org.projectfloodlight.openflow.protocol.OFDescStatsReply;
import org.projectfloodlight.openflow.protocol.OFEchoReply;
import org.projectfloodlight.openflow.protocol.OFFeaturesReply;
import org.projectfloodlight.openflow.protocol.OFGetConfigReply;
import org.projectfloodlight.openflow.protocol.OFGroupFeaturesStatsReply;
import org.projectfloodlight.openflow.protocol.OFGroupType;
import org.projectfloodlight.openflow.protocol.OFMessage;
import org.projectfloodlight.openflow.protocol.OFMeterFeaturesStatsReply;
import org.projectfloodlight.openflow.protocol.OFPacketIn;
import org.projectfloodlight.openflow.protocol.OFPacketInReason;
import org.projectfloodlight.openflow.protocol.OFPortConfig;
import org.projectfloodlight.openflow.protocol.OFPortDesc;
import org.projectfloodlight.openflow.protocol.OFPortDescStatsReply;
import org.projectfloodlight.openflow.protocol.OFPortFeatures;
import org.projectfloodlight.openflow.protocol.OFPortReason;
import org.projectfloodlight.openflow.protocol.OFPortState;
import org.projectfloodlight.openflow.protocol.OFPortStatsReply;
import org.projectfloodlight.openflow.protocol.OFPortStatus;
import org.projectfloodlight.openflow.protocol.OFQueueGetConfigReply;
import org.projectfloodlight.openflow.protocol.OFQueueStatsEntry;
import org.projectfloodlight.openflow.protocol.OFQueueStatsReply;
import org.projectfloodlight.openflow.protocol.OFRoleReply;
import org.projectfloodlight.openflow.protocol.OFRoleRequestFailedCode;
import org.projectfloodlight.openflow.protocol.OFTableFeaturePropApplyActionsMiss;
import org.projectfloodlight.openflow.protocol.OFTableFeaturesStatsReply;
import org.projectfloodlight.openflow.protocol.OFTableStatsReply;
import org.projectfloodlight.openflow.protocol.errormsg.OFBadRequestErrorMsg;
import org.projectfloodlight.openflow.protocol.errormsg.OFRoleRequestFailedErrorMsg;
import org.projectfloodlight.openflow.protocol.instruction.OFInstruction;
import org.projectfloodlight.openflow.protocol.match.MatchField;
import org.projectfloodlight.openflow.types.MacAddress;
import org.projectfloodlight.openflow.types.OFGroup;
import org.projectfloodlight.openflow.types.OFMetadata;
import org.projectfloodlight.openflow.types.OFPort;
import org.projectfloodlight.openflow.types.TableId;
import org.projectfloodlight.openflow.types.U64;

class SessionTest {
  private static final int SIZE = Frames.UDP.length();

  private final Bench bench = new Bench();

  @Test
  void saysWhoItIs() {
    OFFeaturesReply features = bench.ask(OF.featuresRequest(), OFFeaturesReply.class);
    OFDescStatsReply about = bench.ask(OF.buildDescStatsRequest().build(), OFDescStatsReply.class);

    assertThat(features.getDatapathId().getLong()).isEqualTo(0xabc);
    assertThat(features.getNTables()).isEqualTo((short) 254);
    assertThat(features.getNBuffers()).isZero();
    assertThat(features.getCapabilities())
        .containsOnly(
            OFCapabilities.FLOW_STATS,
            OFCapabilities.TABLE_STATS,
            OFCapabilities.PORT_STATS,
            OFCapabilities.QUEUE_STATS,
            OFCapabilities.GROUP_STATS);
    assertThat(about.getDpDesc()).isEqualTo("Denver");
    assertThat(bench.ask(OF.echoRequest(new byte[] {1, 2}), OFEchoReply.class).getData())
        .containsExactly(1, 2);
  }

  @Test
  void keepsItsConfiguration() {
    bench.tell(OF.buildSetConfig().setMissSendLen(0xffff));

    assertThat(bench.ask(OF.getConfigRequest(), OFGetConfigReply.class).getMissSendLen())
        .isEqualTo(0xffff);
  }

  @Test
  void describesItsPortsAndTellsOfEachChangeOnce() {
    List<OFPortDesc> ports =
        bench.ask(OF.buildPortDescStatsRequest().build(), OFPortDescStatsReply.class).getEntries();
    bench.datapath.setLinkUp(bench.datapath.port(PortNumber.of(2)), false);
    bench.datapath.setLinkUp(bench.datapath.port(PortNumber.of(2)), false);

    assertThat(ports).map(OFPortDesc::getName).containsExactly("eth1", "eth2", "eth3");
    assertThat(ports.get(1).getHwAddr()).isEqualTo(MacAddress.of("02:00:00:00:00:02"));
    assertThat(ports.get(1).getCurr()).contains(OFPortFeatures.PF_10GB_FD);
    assertThat(ports.get(1).getCurrSpeed()).isEqualTo(10_000_000);
    assertThat(bench.notices())
        .map(OFPortStatus.class::cast)
        .extracting(OFPortStatus::getReason, OFPortStatus::getDesc)
        .containsExactly(
            tuple(
                OFPortReason.MODIFY,
                ports.get(1).createBuilder().setState(Set.of(OFPortState.LINK_DOWN)).build()));
  }

  @Test
  void aPortCanBeKeptFromForwarding() {
    bench.tell(add(1, ANY, apply(output(OFPort.FLOOD))));
    List<OFMessage> told =
        bench.ask(
            OF.buildPortMod()
                .setPortNo(OFPort.of(2))
                .setHwAddr(MacAddress.of("02:00:00:00:00:02"))
                .setConfig(Set.of(OFPortConfig.NO_FWD))
                .setMask(Set.of(OFPortConfig.NO_FWD))
                .build());

    assertThat(((OFPortStatus) told.get(0)).getDesc().getConfig())
        .containsOnly(OFPortConfig.NO_FWD);
    assertThat(bench.portsFor(1, Frames.UDP)).containsExactly(3);
  }

  @Test
  void aSlaveChangesNothingAndHearsOfNoPacket() {
    bench.tell(add(0, ANY, apply(output(OFPort.CONTROLLER))));
    OFRoleReply slave = bench.ask(role(OFControllerRole.ROLE_SLAVE, 5), OFRoleReply.class);
    bench.receive(1, Frames.UDP);

    assertThat(slave.getRole()).isEqualTo(OFControllerRole.ROLE_SLAVE);
    assertThat(bench.ask(add(1, ANY).build(), OFBadRequestErrorMsg.class).getCode())
        .isEqualTo(OFBadRequestCode.IS_SLAVE);
    assertThat(
            bench
                .ask(role(OFControllerRole.ROLE_MASTER, 4), OFRoleRequestFailedErrorMsg.class)
                .getCode())
        .isEqualTo(OFRoleRequestFailedCode.STALE);
    bench.ask(role(OFControllerRole.ROLE_MASTER, 6), OFRoleReply.class);
    bench.tell(add(1, ANY));
  }

  private static OFMessage role(OFControllerRole role, long generation) {
    return OF.buildRoleRequest().setRole(role).setGenerationId(U64.of(generation)).build();
  }

  @Test
  void aControllerChoosesWhatItIsTold() {
    bench.tell(add(0, ANY, apply(output(OFPort.CONTROLLER))));
    bench.tell(OF.buildAsyncSet().setPacketInMaskEqualMaster(0b10));
    bench.receive(1, Frames.UDP);

    assertThat(bench.notices()).isEmpty();
  }

  @Test
  void aPacketInSaysWhereAndWhy() {
    OFInstruction mark = OF.instructions().writeMetadata(U64.of(7), U64.NO_MASK);
    bench.tell(add(1, ANY, mark, OF.instructions().gotoTable(TableId.of(9))));
    bench.tell(
        add(0, ANY, apply(output(OFPort.CONTROLLER)))
            .setTableId(TableId.of(9))
            .setCookie(U64.of(42)));
    bench.receive(3, Frames.UDP);

    OFPacketIn packet = (OFPacketIn) bench.notices().get(0);
    assertThat(packet.getReason()).isEqualTo(OFPacketInReason.NO_MATCH);
    assertThat(packet.getTableId()).isEqualTo(TableId.of(9));
    assertThat(packet.getCookie()).isEqualTo(U64.of(42));
    assertThat(packet.getMatch().get(MatchField.IN_PORT)).isEqualTo(OFPort.of(3));
    assertThat(packet.getMatch().get(MatchField.METADATA)).isEqualTo(OFMetadata.ofRaw(7));
    assertThat(packet.getData()).isEqualTo(Frames.UDP.bytes()).hasSize(packet.getTotalLen());
  }

  @Test
  void aPacketOutGoesWhereItsPortMeans() {
    bench.tell(add(1, ANY, apply(output(3))));

    assertThat(sentTo(OFPort.FLOOD)).containsExactly(1, 3);
    assertThat(sentTo(OFPort.ALL)).containsExactly(1, 3);
    assertThat(sentTo(OFPort.IN_PORT)).containsExactly(2);
    assertThat(sentTo(OFPort.TABLE)).containsExactly(3);
    assertThat(sentTo(OFPort.of(2))).isEmpty();
    assertThat(sentTo(OFPort.of(77))).isEmpty();
  }

  private List<Integer> sentTo(OFPort port) {
    bench.emitted.clear();
    assertThat(bench.ask(packetOut(OFPort.of(2), Frames.UDP.bytes(), output(port)))).isEmpty();
    return bench.emitted.stream().map(egress -> egress.port().bits()).toList();
  }

  @Test
  void countsForRulesTablesPortsAndQueues() {
    OFInstruction onward = OF.instructions().gotoTable(TableId.of(1));
    bench.tell(add(1, ANY, apply(OF.actions().setQueue(5), output(2)), onward));
    bench.receive(1, Frames.UDP);
    bench.receive(1, Frames.UDP);
    bench.datapath.dryRun(bench.datapath.port(PortNumber.of(1)), Frames.UDP);

    assertThat(bench.rules().get(0).getByteCount()).isEqualTo(U64.of(2L * SIZE));
    OFAggregateStatsReply sums =
        bench.ask(OF.buildAggregateStatsRequest().build(), OFAggregateStatsReply.class);
    assertThat(sums.getPacketCount()).isEqualTo(U64.of(2));
    assertThat(sums.getFlowCount()).isOne();
    assertThat(bench.ask(OF.buildTableStatsRequest().build(), OFTableStatsReply.class).getEntries())
        .map(
            t ->
                List.of(
                    t.getActiveCount(),
                    t.getLookupCount().getValue(),
                    t.getMatchedCount().getValue()))
        .startsWith(List.of(1L, 2L, 2L), List.of(0L, 2L, 0L));
    OFMessage ports = OF.buildPortStatsRequest().setPortNo(OFPort.ANY).build();
    assertThat(bench.ask(ports, OFPortStatsReply.class).getEntries())
        .map(port -> List.of(port.getRxPackets().getValue(), port.getTxBytes().getValue()))
        .containsExactly(List.of(2L, 0L), List.of(0L, 2L * SIZE), List.of(0L, 0L));
    OFMessage queue = OF.buildQueueStatsRequest().setPortNo(OFPort.of(2)).setQueueId(5).build();
    assertThat(bench.ask(queue, OFQueueStatsReply.class).getEntries())
        .map(OFQueueStatsEntry::getTxPackets)
        .containsExactly(U64.of(2));
    assertThat(
            bench
                .ask(OF.queueGetConfigRequest(OFPort.of(2)), OFQueueGetConfigReply.class)
                .getQueues())
        .hasSize(8);
  }

  @Test
  void tableFeaturesComeInPartsAndCoverTableMisses() {
    List<OFTableFeaturesStatsReply> parts =
        bench.ask(OF.buildTableFeaturesStatsRequest().build()).stream()
            .map(OFTableFeaturesStatsReply.class::cast)
            .toList();

    assertThat(parts)
        .map(part -> part.getFlags().isEmpty())
        .containsOnlyOnce(true)
        .endsWith(false, true);
    assertThat(parts).flatMap(OFTableFeaturesStatsReply::getEntries).hasSize(254);
    assertThat(parts.get(0).getEntries().get(0).getProperties())
        .hasAtLeastOneElementOfType(OFTableFeaturePropApplyActionsMiss.class);
  }

  @Test
  void letsGroupsAndMetersBeClearedAndHasRoomForGroups() {
    bench.tell(OF.buildGroupDelete().setGroup(OFGroup.ALL).setGroupType(OFGroupType.ALL));

    OFMessage groups = OF.buildGroupFeaturesStatsRequest().build();
    assertThat(bench.ask(groups, OFGroupFeaturesStatsReply.class).getMaxGroupsSelect())
        .isPositive();
    OFMessage meters = OF.buildMeterFeaturesStatsRequest().build();
    assertThat(bench.ask(meters, OFMeterFeaturesStatsReply.class).getFeatures().getMaxMeter())
        .isZero();
  }
}
