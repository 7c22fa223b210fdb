package frond.openflow.ofctl;

import frond.openflow.ofctl.FlowRule.Action;
import frond.openflow.ofctl.FlowRule.GoTo;
import frond.openflow.ofctl.FlowRule.Output;
import frond.openflow.ofctl.FlowRule.Stop;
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

/** One line of {@code ovs-ofctl dump-flows}. Whatever it cannot model it refuses, by name. */
final class FlowParser {
  static final String ACTIONS = "actions=";

  private static final int DEFAULT_PRIORITY = 32768;
  private static final long GROUP_BIT = 1L << 40;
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
  private static final Pattern NEW_MAC = Pattern.compile("mod_dl_dst:.*|set_field:.*->eth_dst");
  private static final Pattern HARMLESS =
      Pattern.compile("dec_ttl|note:.*|mod_dl_src:.*|set_field:.*->eth_src");

  private final Place place;
  private final Map<String, String> fields = new LinkedHashMap<>();
  private final String actions;
  private final String text;

  private FlowParser(Place place, String line) {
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

  /**
   * The rule on a line that holds {@link #ACTIONS}; empty if no unicast IPv4 packet can meet it.
   */
  static Optional<FlowRule> parse(Place place, String line) {
    return new FlowParser(place, line).rule();
  }

  private Optional<FlowRule> rule() {
    String type = take("0x0800", "dl_type", "eth_type");
    if (fields.containsKey("ipv6_dst")) {
      throw refusal("it matches ipv6_dst, and only IPv4 and MAC addresses are followed");
    }
    if (!type.matches("0x0?800|2048")
        || fields.keySet().stream().anyMatch(OTHER_PROTOCOLS::contains)) {
      return Optional.empty();
    }
    String[] mac = take("0:0:0:0:0:0/0:0:0:0:0:0", "dl_dst", "eth_dst").split("/", 2);
    String[] ip = take("0.0.0.0/0", "nw_dst", "ip_dst").split("/", 2);
    Destination mask =
        new Destination(
            mac.length > 1 ? Destination.mac(place, mac[1]) : Destination.WHOLE_MAC,
            ip.length > 1 ? Destination.ipMask(place, ip[1]) : Destination.WHOLE_IP);
    Destination value =
        new Destination(Destination.mac(place, mac[0]), Destination.ip(place, ip[0])).and(mask);
    if ((value.mac() & GROUP_BIT) != 0) {
      return Optional.empty();
    }
    int table = place.count("table", take("0", "table"));
    int priority = place.count("priority", take("" + DEFAULT_PRIORITY, "priority"));
    fields.remove("ip");
    if (!fields.isEmpty()) {
      throw refusal(
          "it matches " + String.join(" and ", fields.keySet()) + ", not only the destination");
    }
    List<String> steps = all(ACTION, actions);
    boolean rewritesMac = steps.stream().anyMatch(NEW_MAC.asMatchPredicate());
    return Optional.of(
        new FlowRule(place, text, table, priority, value, mask, action(steps, table), rewritesMac));
  }

  private Action action(List<String> steps, int table) {
    if (steps.isEmpty()) {
      throw place.bad("the rule has no actions; the line may be cut off");
    }
    List<Action> ways = new ArrayList<>();
    for (String step : steps) {
      Matcher output = OUTPUT.matcher(step);
      Matcher goTo = GO_TO.matcher(step);
      if (STOP.matcher(step).matches()
          || HARMLESS.matcher(step).matches()
          || NEW_MAC.matcher(step).matches()) {
        continue;
      }
      if (output.matches()) {
        ways.add(new Output(eitherGroup(output)));
      } else if (goTo.matches() && Integer.parseInt(eitherGroup(goTo)) > table) {
        ways.add(new GoTo(Integer.parseInt(eitherGroup(goTo))));
      } else {
        throw refusal("its action " + Source.quote(step) + " is not plain forwarding by one port");
      }
    }
    if (ways.size() > 1) {
      throw refusal("it sends a packet more than one way");
    }
    return ways.isEmpty() ? new Stop() : ways.get(0);
  }

  private String take(String otherwise, String... keys) {
    String found = otherwise;
    for (String key : keys) {
      String value = fields.remove(key);
      found = value == null ? found : value;
    }
    return found;
  }

  private BadInputException refusal(String reason) {
    return FlowRule.refusal(place, text, reason);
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
