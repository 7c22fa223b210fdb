package frond.controller.api.packet;

import frond.openflow.flow.Field;
import frond.openflow.flow.Frame;
import frond.openflow.flow.Selector;
import frond.openflow.net.IpAddress;
import java.util.List;
import java.util.Optional;

/** What ARP (RFC 826) and IPv6 neighbour discovery (RFC 4861) tell of their sender. */
public final class AddressClaim {
  private static final int ICMPV6 = 58;

  private static final Selector UNTAGGED = Selector.ALL.with(Field.VLAN_VID, 0);
  private static final Selector CONTROL =
      UNTAGGED.with(Field.ETH_TYPE, Frame.IPV6).with(Field.IP_PROTO, ICMPV6);

  /** The frames that make one. */
  public static final List<Selector> FRAMES =
      List.of(
          UNTAGGED.with(Field.ETH_TYPE, Frame.ARP),
          CONTROL.with(Field.ICMPV6_TYPE, Field.SOLICITATION),
          CONTROL.with(Field.ICMPV6_TYPE, Field.ADVERTISEMENT));

  private AddressClaim() {}

  /** The address that the sender says it holds, which is all zeros while it has none yet. */
  public static Optional<IpAddress> in(Frame frame) {
    if (frame.type() == Frame.ARP && frame.has(Field.ARP_TPA)) {
      return Optional.of(IpAddress.v4((int) frame.get(Field.ARP_SPA)));
    }
    if (frame.type() != Frame.IPV6 || !frame.has(Field.IPV6_ND_TARGET_LOW)) {
      return Optional.empty();
    }
    boolean asks = frame.get(Field.ICMPV6_TYPE) == Field.SOLICITATION;
    List<Field> halves = (asks ? Field.IPV6_SRC : Field.IPV6_ND_TARGET).parts();
    return Optional.of(IpAddress.v6(frame.get(halves.get(0)), frame.get(halves.get(1))));
  }
}
