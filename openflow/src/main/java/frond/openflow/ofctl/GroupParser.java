package frond.openflow.ofctl;

import frond.openflow.flow.Group;
import frond.openflow.flow.Group.Bucket;
import frond.openflow.net.PortNumber;
import frond.topologies.text.Place;
import frond.topologies.text.Source;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** One line of {@code ovs-ofctl dump-groups}, or of a file for {@code add-groups}. */
final class GroupParser {
  private static final Pattern BUCKET = Pattern.compile("[,\\s]\\s*+bucket=");
  private static final Pattern ID = Pattern.compile("group_id=([^,\\s]*+)");
  private static final Pattern TYPE = Pattern.compile("\\btype=(\\w++)");
  private static final Pattern SETTING =
      Pattern.compile("(bucket_id|weight|watch_port|watch_group)[:=]\"?([^\"]*+)\"?");
  private static final int NO_LATER_TABLE = Integer.MAX_VALUE;

  private final DumpedLine line;
  private final DumpedSwitch owner;

  GroupParser(DumpedLine line, DumpedSwitch owner) {
    this.line = line;
    this.owner = owner;
  }

  static long idOf(DumpedLine line) {
    Matcher id = ID.matcher(line.text());
    return id(line.place(), id.lookingAt() ? id.group(1) : "");
  }

  static long id(Place place, String text) {
    long id = text.matches("0|[1-9]\\d{0,9}|0x\\p{XDigit}{1,8}") ? Long.decode(text) : Group.ANY;
    if (id > Group.LAST_ID) {
      throw place.bad(Source.quote(text) + " is not the number of a group");
    }
    return id;
  }

  /** How a select group hashes does not matter: a plan says only what share each port gets. */
  Group group() {
    List<String> parts = List.of(BUCKET.split(line.text(), -1));
    Group.Type type = type(parts.get(0));
    if (parts.size() > 2 && (type == Group.Type.ALL || type == Group.Type.INDIRECT)) {
      throw line.refusal("it sends a packet more than one way");
    }
    try {
      return new Group(idOf(line), type, parts.stream().skip(1).map(this::bucket).toList());
    } catch (IllegalArgumentException impossible) {
      throw line.refusal("" + impossible.getMessage());
    }
  }

  private Group.Type type(String head) {
    Matcher type = TYPE.matcher(head);
    return switch (type.find() ? type.group(1) : "") {
      case "all" -> Group.Type.ALL;
      case "select" -> Group.Type.SELECT;
      case "indirect" -> Group.Type.INDIRECT;
      case "ff", "fast_failover" -> Group.Type.FAST_FAILOVER;
      default -> throw line.refusal("its type is not all, select, indirect or ff");
    };
  }

  private Bucket bucket(String text) {
    int weight = 1;
    PortNumber watchPort = PortNumber.ANY;
    long watchGroup = Group.ANY;
    List<String> steps = new ArrayList<>();
    for (String item : ActionParser.items(text.replace(DumpedLine.ACTIONS, ","))) {
      Matcher setting = SETTING.matcher(item);
      switch (setting.matches() ? setting.group(1) : "") {
        case "weight" -> weight = line.place().count("weight", setting.group(2));
        case "watch_port" -> watchPort = owner.portNamed(setting.group(2));
        case "watch_group" -> watchGroup = owner.groupNamed(setting.group(2), line);
        case "bucket_id" -> {}
        default -> steps.add(item);
      }
    }
    steps.removeIf(String::isEmpty);
    return new Bucket(
        weight,
        watchPort,
        watchGroup,
        ActionParser.treatment(steps, NO_LATER_TABLE, line, owner).immediate());
  }
}
