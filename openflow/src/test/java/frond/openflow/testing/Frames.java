package frond.openflow.testing;

import frond.openflow.flow.Frame;
import java.util.HexFormat;

/** Frames written out byte by byte. */
public final class Frames {
  /** From 192.168.0.1:53 to 192.168.0.199:59799, with the IPv4 checksum 0xb861. */
  public static final Frame UDP =
      of(
          "0a0000000002 0a0000000001 0800"
              + " 4500 0073 0000 4000 4011 b861 c0a80001 c0a800c7"
              + " 0035 e997 005f 0000");

  /** A neighbour solicitation from fe80::1 to ff02::1:ff00:2, in VLAN 5 with priority 3. */
  public static final Frame TAGGED_ICMPV6 =
      of(
          "3333ff000002 0a0000000001 8100 6005 86dd 6b900000 0008 3a ff"
              + " fe800000000000000000000000000001 ff0200000000000000000001ff000002"
              + " 8700 0000 00000000");

  private Frames() {}

  public static Frame of(String hex) {
    return Frame.of(HexFormat.of().parseHex(hex.replace(" ", "")), 0);
  }
}
