package frond.openflow.ofctl;

import frond.openflow.flow.Criterion;
import frond.openflow.flow.Field;
import frond.openflow.flow.FlowRule;
import frond.openflow.flow.Frame;
import frond.openflow.flow.Selector;
import frond.openflow.flow.Treatment;
import frond.openflow.net.IpAddress;
import frond.openflow.net.MacAddress;
import frond.topologies.support.BadInputException;
import frond.topologies.text.Place;
import frond.topologies.text.Source;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** The match on one line of {@code ovs-ofctl dump-flows}. */
final class FlowParser {

  private static final int DEFAULT_PRIORITY = 32768;
  private static final List<Criterion> ONLY_IPV4 =
      List.of(Criterion.exact(Field.ETH_TYPE, Frame.IPV4));
  private static final Set<String> IPV4_TYPES = Set.of("0x0800", "0x800", "2048");
  private static final Set<String> PREFIX_LENGTHS =
      IntStream.rangeClosed(0, Integer.SIZE)
          .mapToObj(Integer::toString)
          .collect(Collectors.toSet());
  private static final Set<String> OTHER_PROTOCOLS =
      Set.of("arp", "rarp", "ipv6", "icmp6", "tcp6", "udp6", "sctp6", "mpls", "mplsm");

  private final DumpedLine line;
  private final Place place;
  private final Map<String, String> fields = new LinkedHashMap<>();

  FlowParser(DumpedLine line) {
    this.line = line;
    place = line.place();
    for (String field : line.match().split(",", -1)) {
      String[] parts = field.split("=", 2);
      fields.put(parts[0], parts.length > 1 ? parts[1] : "");
    }
    fields.remove("");
  }

  /** Empty if no unicast IPv4 packet can meet the rule. Call it once. */
  Optional<FlowRule> ruleWithoutActions() {
    Optional<String> type = take("dl_type", "eth_type");
    Optional<String> ip = take("nw_dst", "ip_dst");
    boolean onlyIp = take("ip").isPresent() || type.isPresent() || ip.isPresent();
    if (fields.containsKey("ipv6_dst")) {
      throw refusal("it matches ipv6_dst, and only IPv4 and MAC addresses are followed");
    }
    if (!IPV4_TYPES.contains(type.orElse("0x0800"))
        || !Collections.disjoint(OTHER_PROTOCOLS, fields.keySet())) {
      return Optional.empty();
    }
    List<Criterion> criteria = new ArrayList<>(onlyIp ? ONLY_IPV4 : List.of());
    Optional<Criterion> mac = take("dl_dst", "eth_dst").map(this::macCriterion);
    mac.ifPresent(criteria::add);
    ip.map(this::ipCriterion).ifPresent(criteria::add);
    if (mac.filter(to -> new MacAddress(to.value()).isMulticast()).isPresent()) {
      return Optional.empty();
    }
    int table = take("table").map(text -> place.count("table", text)).orElse(0);
    int priority =
        take("priority").map(text -> place.count("priority", text)).orElse(DEFAULT_PRIORITY);
    if (!fields.isEmpty()) {
      throw refusal(
          "it matches " + String.join(" and ", fields.keySet()) + ", not only the destination");
    }
    try {
      return Optional.of(new FlowRule(table, priority, new Selector(criteria), Treatment.DROP));
    } catch (IllegalArgumentException impossible) {
      throw refusal("" + impossible.getMessage());
    }
  }

  static long mac(Place place, String text) {
    return MacAddress.parse(text)
        .orElseThrow(() -> place.bad(Source.quote(text) + " is not a MAC address"))
        .value();
  }

  static long ip(Place place, String text) {
    return IpAddress.parseV4(text)
        .orElseThrow(() -> place.bad(Source.quote(text) + " is not an IPv4 address"))
        .low();
  }

  private Criterion macCriterion(String masked) {
    String[] parts = masked.split("/", 2);
    long mask = parts.length > 1 ? mac(place, parts[1]) : Field.ETH_DST.allBits();
    return new Criterion(Field.ETH_DST, mac(place, parts[0]), mask);
  }

  /** A slash may be followed by a prefix length or a dotted mask. */
  private Criterion ipCriterion(String masked) {
    String[] parts = masked.split("/", 2);
    String mask = parts.length > 1 ? parts[1] : "32";
    return new Criterion(
        Field.IPV4_DST,
        ip(place, parts[0]),
        PREFIX_LENGTHS.contains(mask)
            ? IpAddress.prefixMask(Integer.parseInt(mask))
            : ip(place, mask));
  }

  private Optional<String> take(String... keys) {
    String found = null;
    for (String key : keys) {
      String value = fields.remove(key);
      found = value == null ? found : value;
    }
    return Optional.ofNullable(found);
  }

  private BadInputException refusal(String reason) {
    return line.refusal(reason);
  }
}
