package frond.controller.api;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import frond.controller.api.net.PortStatistics;
import frond.controller.api.packet.AddressClaim;
import frond.openflow.flow.Field;
import frond.openflow.flow.Frame;
import frond.openflow.flow.Selector;
import frond.openflow.net.DeviceId;
import frond.openflow.net.IpAddress;
import frond.openflow.net.MacAddress;
import frond.openflow.net.PortNumber;
import java.net.InetAddress;
import java.net.UnknownHostException;
import java.time.Duration;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ValuesTest {
  @Test
  void aPortsDeltaIsWhatItCountedSinceUnlessItWasMadeAnew() {
    PortNumber port = new PortNumber(1);
    PortStatistics first = new PortStatistics(port, 1, 2, 3, 4, 5, 6, 7, -1, Duration.ofSeconds(9));
    PortStatistics next =
        new PortStatistics(port, 2, 4, 6, 8, 10, 12, 3, -1, Duration.ofSeconds(14));
    assertThat(next.since(first))
        .isEqualTo(new PortStatistics(port, 1, 2, 3, 4, 5, 6, 3, 0, Duration.ofSeconds(5)));
    assertThat(first.since(next)).isEqualTo(first);
  }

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

  @ParameterizedTest
  @CsvSource({
    "0806 0001080006040001 020000000001 0a000001 000000000000 0a000002, 10.0.0.1",
    "86dd 6000000000183aff fd000000000000000000000000000001 ff0200000000000000000001ff000002 87000000 00000000 fd000000000000000000000000000002, fd00::1",
    "86dd 6000000000183aff fe800000000000000000000000000002 fd000000000000000000000000000001 88000000 60000000 fd000000000000000000000000000002, fd00::2"
  })
  void aClaimIsReadAndNoCutOffFrameIsMistakenForOne(String hex, String address) {
    byte[] bytes = HexFormat.of().parseHex("ffffffffffff020000000001" + hex.replace(" ", ""));
    assertThat(Frame.parse(bytes).flatMap(AddressClaim::in).orElseThrow()).hasToString(address);
    for (int length = 0; length < bytes.length; length++) {
      assertThat(Frame.parse(Arrays.copyOf(bytes, length)).flatMap(AddressClaim::in)).isEmpty();
    }
  }
}
