package frond.openflow.flow;

import static frond.openflow.testing.Frames.TAGGED_ICMPV6;
import static frond.openflow.testing.Frames.UDP;
import static org.assertj.core.api.Assertions.assertThat;

import frond.openflow.net.MacAddress;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class FrameTest {
  @ParameterizedTest
  @CsvSource({
    "ETH_SRC, a0000000001, a0000000001",
    "ETH_TYPE, 800, 86dd",
    "VLAN_VID, 0, 1005",
    "VLAN_PCP, 0, 3",
    "IP_DSCP, 0, 2e",
    "IP_ECN, 0, 1",
    "IP_PROTO, 11, 3a",
    "IP_TTL, 40, ff",
    "IPV4_DST, c0a800c7, 0",
    "UDP_DST, e997, 0",
    "TCP_DST, 0, 0",
    "IPV6_SRC, 0, fe80000000000000",
    "IPV6_DST_LOW, 0, 1ff000002",
    "ICMPV6_TYPE, 0, 87"
  })
  void readsEachFieldWhereItsHeaderHasIt(Field field, String inUdp, String inIcmp) {
    assertThat(Long.toHexString(UDP.get(field))).isEqualTo(inUdp);
    assertThat(Long.toHexString(TAGGED_ICMPV6.get(field))).isEqualTo(inIcmp);
  }

  @Test
  void settingAFieldChangesNoOther() {
    for (Frame frame : List.of(UDP, TAGGED_ICMPV6)) {
      for (Field set : Field.NUMBERED.stream().filter(Field::isSettable).toList()) {
        Frame changed = frame.with(set, set.allBits());
        for (Field read : Field.values()) {
          assertThat(changed.get(read))
              .as("%s after setting %s", read, set)
              .isEqualTo(read == set && frame.has(set) ? set.allBits() : frame.get(read));
        }
      }
    }
  }

  @Test
  void neighbourDiscoveryIsReadPastOtherOptions() {
    String ipv6 = "600abcde00283aff" + "00".repeat(32);
    String solicitation = "8700000000000000" + "fe80000000000000" + "0000000000000007";
    String nonceThenSource = "0e01ffffffffffff" + "0101020000000009";
    byte[] payload = HexFormat.of().parseHex(ipv6 + solicitation + nonceThenSource);
    Frame frame = Frame.of(MacAddress.BROADCAST, new MacAddress(9), Frame.IPV6, payload);

    assertThat(frame.get(Field.IPV6_FLABEL)).isEqualTo(0xabcde);
    assertThat(frame.get(Field.IPV6_ND_TARGET)).isEqualTo(0xfe80L << 48);
    assertThat(frame.get(Field.IPV6_ND_TARGET_LOW)).isEqualTo(7);
    assertThat(frame.get(Field.IPV6_ND_SLL)).isEqualTo(0x020000000009L);
    assertThat(frame.has(Field.IPV6_ND_TLL)).isFalse();
    assertThat(frame.with(Field.ICMPV6_TYPE, 128).has(Field.IPV6_ND_TARGET)).isFalse();
  }

  @Test
  void theIpv4ChecksumFollowsTheHeader() {
    Frame older = UDP.with(Field.IP_TTL, 63);

    assertThat(HexFormat.of().formatHex(older.bytes())).contains("3f11b961");
    assertThat(older.with(Field.IP_TTL, 64).bytes()).isEqualTo(UDP.bytes());
  }

  @Test
  void aSecondTagCopiesTheFirstAndComesOffAgain() {
    Frame twice = TAGGED_ICMPV6.withTag(0x88a8);

    assertThat(HexFormat.of().formatHex(twice.bytes())).contains("88a860058100600586dd");
    assertThat(twice.get(Field.ICMPV6_TYPE)).isEqualTo(0x87);
    assertThat(twice.withoutTag().bytes()).isEqualTo(TAGGED_ICMPV6.bytes());
  }

  @Test
  void aFrameThatIsCutShortLacksItsLaterFields() {
    for (Frame whole : List.of(UDP, TAGGED_ICMPV6)) {
      for (int length = Frame.LEAST_BYTES; length < whole.length(); length++) {
        Frame cut = Frame.of(Arrays.copyOf(whole.bytes(), length), 0);
        for (Field field : Field.values()) {
          assertThat(cut.with(field, 1).length()).isEqualTo(length);
          if (field != Field.ETH_TYPE) {
            assertThat(cut.get(field)).isIn(0L, whole.get(field));
          }
        }
      }
    }
  }
}
