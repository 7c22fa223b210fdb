package frond.controller.app.rules;

import static frond.openflow.flow.Field.ETH_DST;
import static frond.openflow.flow.Field.ETH_SRC;
import static frond.openflow.flow.Field.ETH_TYPE;
import static frond.openflow.flow.Field.ICMPV6_TYPE;
import static frond.openflow.flow.Field.IN_PORT;
import static frond.openflow.flow.Field.IP_PROTO;
import static frond.openflow.flow.Field.VLAN_PRESENT;
import static frond.openflow.flow.Field.VLAN_VID;

import frond.controller.api.flow.ApplicationId;
import frond.controller.api.packet.NeighbourDiscovery;
import frond.openflow.flow.Action;
import frond.openflow.flow.FlowRule;
import frond.openflow.flow.Frame;
import frond.openflow.flow.Selector;
import frond.openflow.flow.Treatment;
import frond.openflow.net.Host;
import frond.openflow.net.PortNumber;
import java.util.Collection;
import java.util.List;

/**
 * The tables of a switch, and the rules in them that no plan decides.
 *
 * <pre>
 * from a host   ADMIT - STAMP - ROUTE - CLASS     to the next switch
 * from a link   ADMIT --------/       \ DELIVER   to a host
 * </pre>
 *
 * <p>Under a plan with backups, CLASS is followed by BACKUP and EXIT.
 */
public final class Pipeline {
  /** The name under which the rules are listed. */
  public static final String NAME = "frond.routing";

  /** The cookie of the rules, and the range of the groups. */
  public static final ApplicationId OWNER = ApplicationId.named(NAME);

  /** Lets in known hosts and tagged packets; the controller gets the rest. */
  public static final int ADMIT = 0;

  /** Tags a packet with the plan's version and its first class. */
  public static final int STAMP = 1;

  /** Picks the port or the group from the label. */
  public static final int ROUTE = 2;

  /** Picks the next class and its queue. */
  public static final int CLASS = 3;

  /** Takes the tag off, and gives the host its own address back. */
  public static final int DELIVER = 4;

  /** Picks the backup port from the label. */
  public static final int BACKUP = 5;

  /** Sends a packet by its main port or its backup. It is the last table. */
  public static final int EXIT = 6;

  /** A table's last resort. Priority 0 is left to providers, which may put their own rule there. */
  private static final int OTHERWISE = 1;

  /** The least priority of any other rule. */
  static final int NORMAL = 100;

  static final Treatment TO_CONTROLLER = Treatment.output(PortNumber.CONTROLLER);

  private static final int HOST = 200;
  private static final int RESOLUTION = 300;
  private static final Selector TAGGED = Selector.ALL.with(VLAN_VID, VLAN_PRESENT, VLAN_PRESENT);
  private static final Selector UNTAGGED = Selector.ALL.with(VLAN_VID, 0);
  private static final Selector ICMPV6 =
      UNTAGGED.with(ETH_TYPE, Frame.IPV6).with(IP_PROTO, NeighbourDiscovery.ICMPV6);

  /** The same on every switch. */
  public static final List<FlowRule> FIXED_RULES =
      List.of(
          resolution(UNTAGGED.with(ETH_TYPE, Frame.ARP)),
          resolution(ICMPV6.with(ICMPV6_TYPE, NeighbourDiscovery.SOLICITATION)),
          resolution(ICMPV6.with(ICMPV6_TYPE, NeighbourDiscovery.ADVERTISEMENT)),
          new FlowRule(ADMIT, NORMAL, TAGGED, Treatment.of().thenTable(ROUTE)),
          new FlowRule(ADMIT, OTHERWISE, Selector.ALL, TO_CONTROLLER),
          new FlowRule(STAMP, OTHERWISE, Selector.ALL, TO_CONTROLLER),
          new FlowRule(ROUTE, OTHERWISE, Selector.ALL, Treatment.DROP),
          new FlowRule(DELIVER, OTHERWISE, Selector.ALL, Treatment.DROP));

  private Pipeline() {}

  private static FlowRule resolution(Selector selector) {
    return new FlowRule(ADMIT, RESOLUTION, selector, TO_CONTROLLER);
  }

  /** Names the port too, so that the controller hears of a host that has moved. */
  public static FlowRule admit(Host host) {
    Selector from =
        UNTAGGED.with(IN_PORT, host.location().port().value()).with(ETH_SRC, host.mac().value());
    return new FlowRule(ADMIT, HOST, from, Treatment.of().thenTable(STAMP));
  }

  public static FlowRule deliver(Host host, WireAddress address) {
    return new FlowRule(
        DELIVER,
        HOST,
        TAGGED.with(ETH_DST, address.mac().value()),
        Treatment.of(
            new Action.PopVlan(),
            new Action.SetField(ETH_DST, host.mac().value()),
            new Action.Output(host.location().port())));
  }

  /** How many of these rules are in a table, apart from the fixed ones. */
  public static long plannedIn(int table, Collection<FlowRule> rules) {
    return rules.stream()
        .filter(rule -> rule.table() == table && !FIXED_RULES.contains(rule))
        .count();
  }

  static Selector ofVersion(int version) {
    return Selector.ALL.with(VLAN_VID, VLAN_PRESENT | version);
  }
}
