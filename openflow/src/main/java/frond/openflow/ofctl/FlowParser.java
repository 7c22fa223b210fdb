package frond.openflow.ofctl;

import frond.openflow.flow.Action;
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
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** One line of {@code ovs-ofctl dump-flows}. Whatever it cannot model it refuses, by name. */
final class FlowParser {
  static final String ACTIONS = "actions=";

  private static final int DEFAULT_PRIORITY = 32768;
  private static final List<Criterion> ONLY_IPV4 =
      List.of(Criterion.exact(Field.ETH_TYPE, Frame.IPV4));
  private static final Pattern IPV4_TYPE = Pattern.compile("0x0?800|2048");
  private static final Pattern PREFIX_LENGTH = Pattern.compile("[12]?\\d|3[012]");
  private static final Set<String> BOOKKEEPING =
      words(
          "cookie duration n_packets n_bytes n_offload_packets n_offload_bytes idle_age hard_age"
              + " idle_timeout hard_timeout importance send_flow_rem check_overlap reset_counts"
              + " no_packet_counts no_byte_counts");
  private static final Set<String> OTHER_PROTOCOLS =
      words("arp rarp ipv6 icmp6 tcp6 udp6 sctp6 mpls mplsm");
  private static final Pattern FIELD = Pattern.compile("[^,\\s]++");
  private static final Pattern ACTION = Pattern.compile("(?:[^,(\"]++|\\([^)]*+\\)|\"[^\"]*+\")++");
  private static final Pattern OUTPUT = Pattern.compile("output:\"?([^\"\\[]++)\"?|(\\d++)");
  private static final Pattern GO_TO =
      Pattern.compile("goto_table:(\\d{1,3})|resubmit\\(,(\\d{1,3})\\)");
  private static final Pattern STOP =
      Pattern.compile("(?i)drop|(output:)?local|(output:)?controller([:(].*)?");
  private static final Pattern NEW_MAC = Pattern.compile("mod_dl_dst:(.*)|set_field:(.*)->eth_dst");
  private static final Pattern HARMLESS =
      Pattern.compile("dec_ttl|note:.*|mod_dl_src:.*|set_field:.*->eth_src");

  /** A rule's line, and its match and actions, by which a message names it. */
  record Line(Place place, String text) {
    BadInputException refusal(String reason) {
      String shown = text.length() > 200 ? text.substring(0, 200) + "..." : text;
      return place.bad("cannot model the rule '" + shown + "': " + reason);
    }
  }

  private final Place place;
  private final Map<String, String> fields = new LinkedHashMap<>();
  private final String actions;
  private final String text;

  /** The line must hold {@link #ACTIONS}. */
  FlowParser(Place place, String line) {
    this.place = place;
    int split = line.indexOf(ACTIONS);
    List<String> kept = new ArrayList<>();
    for (String field : all(FIELD, line.substring(0, split))) {
      String[] parts = field.split("=", 2);
      if (!BOOKKEEPING.contains(parts[0]) && !field.equals("table=0")) {
        fields.put(parts[0], parts.length > 1 ? parts[1] : "");
        kept.add(field);
      }
    }
    actions = line.substring(split + ACTIONS.length());
    text = (String.join(",", kept) + " " + ACTIONS + actions).strip();
  }

  Line line() {
    return new Line(place, text);
  }

  /** Empty if no unicast IPv4 packet can meet the rule. Call it once. */
  Optional<FlowRule> rule(DumpedSwitch owner) {
    boolean onlyIp =
        Stream.of("ip", "dl_type", "eth_type", "nw_dst", "ip_dst").anyMatch(fields::containsKey);
    String type = take("dl_type", "eth_type").orElse("0x0800");
    if (fields.containsKey("ipv6_dst")) {
      throw refusal("it matches ipv6_dst, and only IPv4 and MAC addresses are followed");
    }
    if (!IPV4_TYPE.matcher(type).matches()
        || fields.keySet().stream().anyMatch(OTHER_PROTOCOLS::contains)) {
      return Optional.empty();
    }
    List<Criterion> criteria = new ArrayList<>(onlyIp ? ONLY_IPV4 : List.of());
    Optional<Criterion> mac = take("dl_dst", "eth_dst").map(this::macCriterion);
    mac.ifPresent(criteria::add);
    take("nw_dst", "ip_dst").map(this::ipCriterion).ifPresent(criteria::add);
    if (mac.filter(to -> new MacAddress(to.value()).isMulticast()).isPresent()) {
      return Optional.empty();
    }
    int table = place.count("table", take("table").orElse("0"));
    int priority = place.count("priority", take("priority").orElse("" + DEFAULT_PRIORITY));
    fields.remove("ip");
    if (!fields.isEmpty()) {
      throw refusal(
          "it matches " + String.join(" and ", fields.keySet()) + ", not only the destination");
    }
    try {
      Treatment treatment =
          owner.treatments.computeIfAbsent(table + " " + actions, first -> treatment(table, owner));
      return Optional.of(new FlowRule(table, priority, new Selector(criteria), treatment));
    } catch (IllegalArgumentException impossible) {
      throw refusal("" + impossible.getMessage());
    }
  }

  private Treatment treatment(int table, DumpedSwitch owner) {
    List<String> steps = all(ACTION, actions);
    if (steps.isEmpty()) {
      throw place.bad("the rule has no actions; the line may be cut off");
    }
    List<Action> immediate = new ArrayList<>();
    int nextTable = table;
    int ways = 0;
    for (String step : steps) {
      if (STOP.matcher(step).matches() || HARMLESS.matcher(step).matches()) {
        continue;
      }
      Matcher newMac = NEW_MAC.matcher(step);
      Matcher output = OUTPUT.matcher(step);
      Matcher goTo = GO_TO.matcher(step);
      if (newMac.matches()) {
        // Of a masked write only the value is kept, as no later rule may read the field.
        immediate.add(
            new Action.SetField(Field.ETH_DST, mac(place, eitherGroup(newMac).split("/", 2)[0])));
      } else if (output.matches()) {
        immediate.add(new Action.Output(owner.portNamed(eitherGroup(output))));
        ways++;
      } else if (goTo.matches() && Integer.parseInt(eitherGroup(goTo)) > table) {
        nextTable = Integer.parseInt(eitherGroup(goTo));
        ways++;
      } else {
        throw refusal("its action " + Source.quote(step) + " is not plain forwarding by one port");
      }
    }
    if (ways > 1) {
      throw refusal("it sends a packet more than one way");
    }
    return nextTable > table
        ? Treatment.of(immediate).thenTable(nextTable)
        : Treatment.of(immediate);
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
        PREFIX_LENGTH.matcher(mask).matches()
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
    return line().refusal(reason);
  }

  private static String eitherGroup(Matcher match) {
    return match.group(match.group(1) == null ? 2 : 1);
  }

  private static List<String> all(Pattern pattern, String text) {
    return pattern.matcher(text).results().map(MatchResult::group).map(String::strip).toList();
  }

  private static Set<String> words(String text) {
    return Set.of(text.split(" ", -1));
  }
}
