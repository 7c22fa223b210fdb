package frond.controller.app.rules;

import static frond.openflow.flow.Field.ETH_DST;
import static frond.openflow.flow.Field.ETH_SRC;
import static frond.openflow.flow.Field.IN_PORT;
import static frond.openflow.flow.Field.METADATA;
import static frond.openflow.flow.Field.VLAN_PCP;
import static frond.openflow.flow.Field.VLAN_PRESENT;
import static frond.openflow.flow.Field.VLAN_VID;

import frond.controller.api.flow.ApplicationId;
import frond.controller.api.packet.AddressClaim;
import frond.controller.api.packet.InboundPacket;
import frond.controller.app.fabric.VerifiedPlan;
import frond.openflow.flow.Action;
import frond.openflow.flow.FlowRule;
import frond.openflow.flow.Selector;
import frond.openflow.flow.Treatment;
import frond.openflow.net.Host;
import frond.openflow.net.MacAddress;
import frond.openflow.net.PortNumber;
import java.util.Collection;
import java.util.List;
import java.util.stream.Stream;

/**
 * The tables of a switch, and the rules in them that no plan decides.
 *
 * <pre>
 * ENTRY - ADMIT - STAMP - ROUTE - CLASS     to the next switch
 *                               \ DELIVER   to a host
 * </pre>
 *
 * <p>Under a plan with backups, CLASS is followed by BACKUP and EXIT.
 */
public final class Pipeline {
  /** The name under which the rules are listed. */
  public static final String NAME = "frond.routing";

  /** The cookie of the rules, and the range of the groups. */
  public static final ApplicationId OWNER = ApplicationId.named(NAME);

  /** Has room for users' own rules, and shows the controller what hosts say of their addresses. */
  public static final int ENTRY = 0;

  /** Lets in what comes from a link or a known host; the controller gets the rest. */
  public static final int ADMIT = InboundPacket.LAST_TABLE_AS_SENT;

  /** Gives a host's packet its label, and a tag with the plan's version and its first class. */
  public static final int STAMP = 2;

  /** Picks the port or the group from the label, or floods along the tree. */
  public static final int ROUTE = 3;

  /** Picks the next class and its queue. */
  public static final int CLASS = 4;

  /** Takes the tag and the label off. */
  public static final int DELIVER = 5;

  /** Picks the backup port from the label. */
  public static final int BACKUP = 6;

  /** Sends a packet by its main port or its backup. It is the last table. */
  public static final int EXIT = 7;

  /** A table's last resort. Priority 0 is left to providers, which may put their own rule there. */
  private static final int OTHERWISE = 1;

  /** The least priority of any other rule, but in ENTRY, where users' rules must come first. */
  static final int NORMAL = 100;

  static final int HOST = 200;
  static final int FLOOD = 300;
  private static final int TRANSIT = 400;

  static final Treatment TO_CONTROLLER = Treatment.output(PortNumber.CONTROLLER);

  static final Selector MULTICAST =
      Selector.ALL.with(ETH_DST, MacAddress.GROUP_BIT, MacAddress.GROUP_BIT);

  /** IEEE 802.1Q's addresses that no bridge relays: those of STP, LACP, LLDP and the like. */
  private static final Selector LINK_LOCAL =
      Selector.ALL.with(ETH_DST, 0x0180_c200_0000L, 0xffff_ffff_fff0L);

  private static final Selector TAGGED = Selector.ALL.with(VLAN_VID, VLAN_PRESENT, VLAN_PRESENT);

  /** The metadata with which ADMIT hands on what came from another switch. */
  private static final long FROM_LINK = 1;

  /** A switch without it holds rules that were made for other tables. */
  static final FlowRule FIRST_RULE =
      new FlowRule(ENTRY, OTHERWISE, Selector.ALL, Treatment.of().thenTable(ADMIT));

  /** The same on every switch. */
  public static final List<FlowRule> FIXED_RULES =
      Stream.concat(
              AddressClaim.FRAMES.stream()
                  .map(
                      claim ->
                          new FlowRule(
                              ENTRY, OTHERWISE + 1, claim, TO_CONTROLLER.thenTable(ADMIT))),
              Stream.of(
                  FIRST_RULE,
                  new FlowRule(ENTRY, OTHERWISE + 2, LINK_LOCAL, TO_CONTROLLER),
                  new FlowRule(ADMIT, OTHERWISE, Selector.ALL, TO_CONTROLLER),
                  new FlowRule(
                      STAMP,
                      TRANSIT + 1,
                      TAGGED.with(METADATA, FROM_LINK),
                      Treatment.of().thenTable(ROUTE)),
                  // Unicast that a user's rule has sent here is routed on, but a flood could
                  // circle.
                  new FlowRule(STAMP, TRANSIT, MULTICAST.with(METADATA, FROM_LINK), TO_CONTROLLER),
                  new FlowRule(STAMP, OTHERWISE, Selector.ALL, TO_CONTROLLER),
                  new FlowRule(ROUTE, OTHERWISE, Selector.ALL, Treatment.DROP),
                  new FlowRule(DELIVER, OTHERWISE, Selector.ALL, Treatment.DROP)))
          .toList();

  private Pipeline() {}

  /** Names the port too, so that the controller hears of a host that has moved. */
  public static FlowRule admit(Host host) {
    Selector from = from(host.location().port()).with(ETH_SRC, host.mac().value());
    return new FlowRule(ADMIT, HOST, from, Treatment.of().thenTable(STAMP));
  }

  /** Only at a link is a packet's outer tag frond's. */
  public static FlowRule admitLink(PortNumber port) {
    return new FlowRule(
        ADMIT, NORMAL, from(port), Treatment.of().writingMetadata(FROM_LINK).thenTable(STAMP));
  }

  private static Selector from(PortNumber port) {
    return Selector.ALL.with(IN_PORT, port.value());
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

  /** Hands what the tree of any version brings to these ports. A switch skips the port in. */
  public static FlowRule deliverFloods(List<PortNumber> ports) {
    return new FlowRule(
        DELIVER,
        FLOOD,
        TAGGED.with(VLAN_PCP, VerifiedPlan.FLOOD_CLASS),
        sending(new Action.PopVlan(), ports));
  }

  static Treatment sending(Action first, List<PortNumber> ports) {
    return Treatment.of(
        Stream.concat(Stream.of(first), ports.stream().map(Action.Output::new))
            .limit(Treatment.MAX_ACTIONS)
            .toList());
  }

  /** How many of these rules are in a table, apart from the fixed ones and the tree's. */
  public static long plannedIn(int table, Collection<FlowRule> rules) {
    return rules.stream()
        .filter(rule -> rule.table() == table && !FIXED_RULES.contains(rule) && !floods(rule))
        .count();
  }

  static boolean floods(FlowRule rule) {
    return rule.priority() == FLOOD;
  }

  static Selector ofVersion(int version) {
    return Selector.ALL.with(VLAN_VID, VLAN_PRESENT | version);
  }
}
