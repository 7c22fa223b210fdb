package frond.openflow.ofctl;

import frond.openflow.flow.Action;
import frond.openflow.flow.Field;
import frond.openflow.flow.Treatment;
import frond.topologies.text.Source;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The actions of a dumped rule or bucket, which may send a packet only one way. */
final class ActionParser {
  private static final Pattern ITEM = Pattern.compile("(?:[^,(\"]++|\\([^)]*+\\)|\"[^\"]*+\")++");
  private static final Pattern OUTPUT = Pattern.compile("output[:=]\"?([^\"\\[]++)\"?|(\\d++)");
  private static final Pattern GROUP = Pattern.compile("group[:=](.*)");
  private static final Pattern GO_TO =
      Pattern.compile("goto_table:(\\d{1,3})|resubmit\\(,(\\d{1,3})\\)");
  private static final Pattern STOP =
      Pattern.compile("(?i)drop|(output:)?local|(output:)?controller([:(].*)?");
  private static final Pattern NEW_MAC = Pattern.compile("mod_dl_dst:(.*)|set_field:(.*)->eth_dst");
  private static final Pattern HARMLESS =
      Pattern.compile("dec_ttl|note:.*|mod_dl_src:.*|set_field:.*->eth_src");

  private ActionParser() {}

  /** What commas separate, outside brackets and quotes. */
  static List<String> items(String text) {
    return ITEM.matcher(text).results().map(MatchResult::group).map(String::strip).toList();
  }

  /** It may lead to a table after this one. */
  static Treatment treatment(List<String> steps, int table, DumpedLine line, DumpedSwitch owner) {
    if (steps.isEmpty()) {
      throw line.place()
          .bad(
              "the %s has no actions; the line may be cut off"
                  .formatted(line.isGroup() ? "bucket" : "rule"));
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
      Matcher group = GROUP.matcher(step);
      Matcher goTo = GO_TO.matcher(step);
      ways += newMac.matches() ? 0 : 1;
      if (newMac.matches()) {
        // Of a masked write only the value is kept, as no later rule may read the field.
        long mac = FlowParser.mac(line.place(), eitherGroup(newMac).split("/", 2)[0]);
        immediate.add(new Action.SetField(Field.ETH_DST, mac));
      } else if (output.matches()) {
        immediate.add(new Action.Output(owner.portNamed(eitherGroup(output))));
      } else if (group.matches()) {
        immediate.add(new Action.ToGroup(owner.groupNamed(group.group(1), line)));
      } else if (goTo.matches() && Integer.parseInt(eitherGroup(goTo)) > table) {
        nextTable = Integer.parseInt(eitherGroup(goTo));
      } else {
        throw line.refusal(
            "its action " + Source.quote(step) + " is not plain forwarding by a port or a group");
      }
    }
    if (ways > 1) {
      throw line.refusal("it sends a packet more than one way");
    }
    return nextTable > table
        ? Treatment.of(immediate).thenTable(nextTable)
        : Treatment.of(immediate);
  }

  private static String eitherGroup(Matcher match) {
    return match.group(match.group(1) == null ? 2 : 1);
  }
}
