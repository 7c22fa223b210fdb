package frond.openflow.emulated.datapath;

import static frond.openflow.testing.OpenFlow.OF;
import static frond.openflow.testing.OpenFlow.add;
import static frond.openflow.testing.OpenFlow.apply;
import static frond.openflow.testing.OpenFlow.output;
import static org.assertj.core.api.Assertions.assertThat;

import frond.openflow.flow.Field;
import frond.openflow.net.PortNumber;
import frond.openflow.testing.Frames;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.projectfloodlight.openflow.protocol.OFBucket;
import org.projectfloodlight.openflow.protocol.OFErrorMsg;
import org.projectfloodlight.openflow.protocol.OFGroupDescStatsEntry;
import org.projectfloodlight.openflow.protocol.OFGroupDescStatsReply;
import org.projectfloodlight.openflow.protocol.OFGroupStatsReply;
import org.projectfloodlight.openflow.protocol.OFGroupType;
import org.projectfloodlight.openflow.protocol.OFMessage;
import org.projectfloodlight.openflow.types.OFGroup;
import org.projectfloodlight.openflow.types.OFPort;

/** OpenFlowJ writes the requests and reads the replies. */
class GroupsTest {
  private static final OFGroup ID = OFGroup.of(7);

  private final Bench bench = new Bench();

  private static OFBucket bucket(int weight, int port) {
    return OF.buildBucket()
        .setWeight(weight)
        .setWatchPort(OFPort.of(port))
        .setWatchGroup(OFGroup.ANY)
        .setActions(List.of(output(port)))
        .build();
  }

  private void install(OFGroupType type, OFBucket... buckets) {
    bench.tell(OF.buildGroupAdd().setGroup(ID).setGroupType(type).setBuckets(List.of(buckets)));
    bench.tell(add(1, OF.buildMatch().build(), apply(OF.actions().group(ID))));
  }

  private List<Integer> portsOfFlows(int flows) {
    return IntStream.range(0, flows)
        .mapToObj(flow -> bench.portsFor(1, Frames.UDP.with(Field.IPV4_SRC, flow)))
        .flatMap(List::stream)
        .toList();
  }

  private void cut(int port) {
    bench.datapath.setLinkUp(bench.datapath.port(PortNumber.of(port)), false);
  }

  @Test
  void aSelectGroupKeepsAFlowOnOnePortSharesByWeightAndCounts() {
    install(OFGroupType.SELECT, bucket(3, 2), bucket(1, 3));

    List<Integer> ports = portsOfFlows(2000);
    int heavy = Collections.frequency(ports, 2);

    assertThat(heavy).isBetween(1420, 1580);
    OFGroupStatsReply counters =
        bench.ask(OF.buildGroupStatsRequest().setGroup(ID).build(), OFGroupStatsReply.class);
    assertThat(counters.getEntries().get(0).getBucketStats())
        .map(bucket -> (int) bucket.getPacketCount().getValue())
        .containsExactly(heavy, 2000 - heavy);
    assertThat(portsOfFlows(2000)).isEqualTo(ports);
    cut(2);
    assertThat(portsOfFlows(50)).hasSize(50).containsOnly(3);
  }

  @Test
  void aGroupTooLargeToReportIsRefused() {
    OFBucket empty = bucket(1, 2).createBuilder().setActions(List.of()).build();
    OFMessage huge =
        OF.buildGroupAdd()
            .setGroup(ID)
            .setGroupType(OFGroupType.SELECT)
            .setBuckets(Collections.nCopies(4094, empty))
            .build();

    assertThat(bench.ask(huge, OFErrorMsg.class).toString()).contains("OUT_OF_BUCKETS");
  }

  @Test
  void failoverTakesTheFirstLiveBucket() {
    install(OFGroupType.FF, bucket(0, 2), bucket(0, 3));

    assertThat(portsOfFlows(2)).containsExactly(2, 2);
    cut(2);
    assertThat(portsOfFlows(2)).containsExactly(3, 3);
    cut(3);
    assertThat(portsOfFlows(2)).isEmpty();
  }

  @Test
  void aGroupReadsBackAsWrittenAndTakesItsRulesWithIt() {
    install(OFGroupType.ALL, bucket(0, 2), bucket(0, 3));

    assertThat(portsOfFlows(1)).containsExactly(2, 3);
    assertThat(
            bench
                .ask(OF.buildGroupDescStatsRequest().build(), OFGroupDescStatsReply.class)
                .getEntries())
        .singleElement()
        .returns(List.of(bucket(0, 2), bucket(0, 3)), OFGroupDescStatsEntry::getBuckets);
    bench.tell(OF.buildGroupDelete().setGroup(ID).setGroupType(OFGroupType.ALL));
    assertThat(bench.rules()).isEmpty();
  }
}
