package frond.openflow.emulated.datapath;

import static frond.openflow.testing.OpenFlow.OF;
import static frond.openflow.testing.OpenFlow.add;
import static frond.openflow.testing.OpenFlow.apply;
import static frond.openflow.testing.OpenFlow.output;
import static org.assertj.core.api.Assertions.assertThat;

import frond.openflow.testing.Frames;
import frond.openflow.testing.OpenFlow;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.ByteBufUtil;
import io.netty.buffer.Unpooled;
import java.util.HexFormat;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.projectfloodlight.openflow.protocol.OFBarrierReply;
import org.projectfloodlight.openflow.protocol.OFMessage;
import org.projectfloodlight.openflow.protocol.match.Match;
import org.projectfloodlight.openflow.protocol.match.MatchField;
import org.projectfloodlight.openflow.types.EthType;
import org.projectfloodlight.openflow.types.IPv4Address;
import org.projectfloodlight.openflow.types.OFPort;

class RefusalsTest {
  private final Bench bench = new Bench();

  @ParameterizedTest
  @MethodSource("frond.openflow.emulated.datapath.BadRequest#all")
  void aBadRequestDrawsItsErrorAndChangesNothing(BadRequest bad) {
    List<ByteBuf> replies = bench.ask(Unpooled.wrappedBuffer(HexFormat.of().parseHex(bad.hex())));

    String quoted = bad.hex().substring(0, Math.min(128, bad.hex().length()));
    assertThat(replies)
        .map(ByteBufUtil::hexDump)
        .containsExactly(
            "0401%04x00001234%04x%04x%s"
                .formatted(12 + quoted.length() / 2, bad.type(), bad.code(), quoted));
    assertThat(bench.rules()).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(longs = {1, 2, 3})
  void damagedRequestsDrawNothingButWholeMessages(long seed) {
    Random random = new Random(seed);
    Match match =
        OF.buildMatch()
            .setExact(MatchField.ETH_TYPE, EthType.IPv4)
            .setMasked(
                MatchField.IPV4_DST, IPv4Address.of("192.0.0.0"), IPv4Address.of("255.0.0.0"))
            .build();
    List<OFMessage> requests =
        List.of(
            add(1, match, apply(OF.actions().pushVlan(EthType.VLAN_FRAME), output(2))).build(),
            OpenFlow.packetOut(OFPort.of(1), Frames.UDP.bytes(), output(OFPort.TABLE)),
            OF.buildFlowStatsRequest().setMatch(match).build());
    for (int round = 0; round < 3000; round++) {
      ByteBuf bytes = OpenFlow.encode(requests.get(random.nextInt(requests.size())));
      bytes.setByte(random.nextInt(8, bytes.writerIndex()), random.nextInt(256));
      bytes.setByte(1, random.nextInt(8) == 0 ? random.nextInt(2, 32) : bytes.getByte(1));
      int length =
          random.nextBoolean() ? bytes.writerIndex() : random.nextInt(8, bytes.writerIndex());

      assertThat(bench.ask(bytes.setShort(2, length).slice(0, length)))
          .allMatch(reply -> reply.getUnsignedShort(2) == reply.writerIndex());
    }
    bench.ask(OF.barrierRequest(), OFBarrierReply.class);
  }
}
