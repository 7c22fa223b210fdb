package frond.controller.api;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import frond.controller.api.packet.NeighbourMessage;
import frond.controller.api.packet.NeighbourMessage.Answer;
import frond.openflow.flow.Field;
import frond.openflow.flow.Frame;
import frond.openflow.flow.Selector;
import frond.openflow.net.DeviceId;
import frond.openflow.net.IpAddress;
import frond.openflow.net.MacAddress;
import java.net.InetAddress;
import java.net.UnknownHostException;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

class ValuesTest {
  @Test
  void aMatchWithoutItsPrerequisiteIsRefused() {
    assertThatIllegalArgumentException()
        .isThrownBy(() -> Selector.ALL.with(Field.IPV4_DST, 1))
        .withMessageContaining("ETH_TYPE 0x800");
    assertThatIllegalArgumentException()
        .isThrownBy(() -> Selector.ALL.with(Field.VLAN_VID, 0).with(Field.VLAN_PCP, 1));
    assertThatIllegalArgumentException().isThrownBy(() -> Selector.ALL.with(Field.IN_PORT, 1, 1));
  }

  @Test
  void selectorsThatMatchTheSamePacketsAreEqual() {
    assertThat(Selector.ALL.with(Field.ETH_DST, 0xff, 0xf0).with(Field.IN_PORT, 1))
        .isEqualTo(
            Selector.ALL
                .with(Field.IN_PORT, 1)
                .with(Field.ETH_SRC, 5, 0)
                .with(Field.ETH_DST, 0xf0, 0xf0));
  }

  @Test
  void idsReadBackWhatTheyPrint() throws UnknownHostException {
    assertThat(DeviceId.parse("of:FFFFFFFFFFFFFFFE")).contains(new DeviceId(-2));
    assertThat(DeviceId.parse("of:1")).isEmpty();
    assertThat(MacAddress.parse("ff:ff:ff:ff:ff:ff")).contains(MacAddress.BROADCAST);
    assertThat(IpAddress.v6(0xfe80L << 48, 1)).hasToString("fe80::1");
    Random random = new Random(1);
    for (int round = 0; round < 200; round++) {
      long zeros = 0xffff_ffffL << (16 * random.nextInt(4));
      IpAddress address = IpAddress.v6(random.nextLong() & zeros, random.nextLong() & ~zeros);
      assertThat(InetAddress.getByName("[" + address + "]").getAddress())
          .isEqualTo(address.bytes());
    }
  }

  @Test
  void answersReadBackAndNoCutOffFrameIsMistakenForOne() {
    MacAddress host = new MacAddress(7);
    for (Answer answer :
        List.of(
            new Answer(IpAddress.v4(1), IpAddress.v4(2), false),
            new Answer(IpAddress.v4(1), IpAddress.v4(0), false),
            new Answer(IpAddress.v6(1, 2), IpAddress.v6(3, 4), true),
            new Answer(IpAddress.v6(1, 2), IpAddress.v6(0, 0), false))) {
      Frame frame = NeighbourMessage.tell(host, answer, new MacAddress(9));
      assertThat(NeighbourMessage.in(frame)).contains(answer);
      int optional = answer.sender().isV6() ? 8 : 0;
      for (int length = 0; length < frame.bytes().length - optional; length++) {
        assertThat(Frame.parse(Arrays.copyOf(frame.bytes(), length)).flatMap(NeighbourMessage::in))
            .isEmpty();
      }
    }
  }
}
