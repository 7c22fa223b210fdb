package frond.topologies.infiniband;

import frond.topologies.read.Draft;
import frond.topologies.read.LinkDraft.End;
import frond.topologies.text.Place;
import frond.topologies.text.Source;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The output of {@code ibnetdiscover}, which is also what ibsim reads. */
public final class IbnetdiscoverReader {
  private static final Pattern NODE =
      Pattern.compile("(?i)(Switch|Ca|Hca|Rt)\\s++\\d++\\s++\"([^\"]++)\"[^#]*+(?:#(.*))?");
  private static final String PORT =
      "\\[(\\d{1,3})](?:\\[ext \\d++])?\\s*+(?:\\((\\p{XDigit}{1,16})\\))?";
  private static final Pattern CABLE =
      Pattern.compile(PORT + "\\s*+\"([^\"]++)\"\\s*+" + PORT + "[^#]*+(?:#(.*))?");
  private static final Pattern GUID =
      Pattern.compile("(?:(?:switch|ca|rt)guid=0x|[SHR]-(?=\\p{XDigit}{16}))(\\p{XDigit}{1,16}).*");
  private static final Pattern OWN_LID = Pattern.compile("lid (\\d{1,5}) lmc (\\d{1,3})");
  private static final Pattern RATE = Pattern.compile("\\b(\\d{1,2})x([A-Z]DR(?:10)?)");
  private static final Pattern NO_PART_OF_THE_WIRING =
      Pattern.compile("(?:#|\\w++=|(?:Non-)?Chassis|Hostname:|ibwarn:|src/|do\\s).*|");

  private final FabricDraft fabric;
  private @Nullable String current;
  private boolean currentIsSwitch;
  private String guidLine = "";

  private IbnetdiscoverReader(Draft draft) {
    fabric = new FabricDraft(draft);
  }

  public static void read(Source source, Draft draft) {
    IbnetdiscoverReader reader = new IbnetdiscoverReader(draft);
    source.forEachLine(reader::readLine);
    reader.fabric.finish();
  }

  private void readLine(Place place, String line) {
    Matcher match = (line.startsWith("[") ? CABLE : NODE).matcher(line);
    if (!match.matches()) {
      if (line.contains("guid=") && GUID.matcher(line).matches()) {
        guidLine = line;
      } else if (!NO_PART_OF_THE_WIRING.matcher(line).matches()) {
        throw place.bad("expected a node or a port's cable, not " + Source.quote(line));
      }
    } else if (line.startsWith("[")) {
      cable(place, match);
    } else {
      node(place, match);
    }
  }

  private void node(Place place, Matcher match) {
    String id = match.group(2);
    String comment = Objects.requireNonNullElse(match.group(3), "");
    int opening = comment.indexOf('"');
    int closing = comment.lastIndexOf('"');
    current = id;
    currentIsSwitch = match.group(1).equalsIgnoreCase("Switch");
    fabric.declare(
        place,
        id,
        currentIsSwitch,
        opening < closing ? comment.substring(opening + 1, closing) : "");
    Matcher guid = GUID.matcher(guidLine.isEmpty() ? id : guidLine);
    if (currentIsSwitch && guid.matches()) {
      Address address = address(guid.group(1), comment.substring(closing + 1));
      fabric.address(place, id, Address.SWITCH_PORT, address);
    } else if (guid.matches()) {
      fabric.adapterGuid(place, id, Long.parseUnsignedLong(guid.group(1), 16));
    }
    guidLine = "";
  }

  private void cable(Place place, Matcher match) {
    if (current == null) {
      throw place.bad("a port is listed before any node");
    }
    String port = Integer.toString(Integer.parseInt(match.group(1)));
    String comment = Objects.requireNonNullElse(match.group(6), "");
    if (!currentIsSwitch && match.group(2) != null) {
      fabric.address(place, current, port, address(match.group(2), comment));
    }
    Matcher rate = RATE.matcher(comment.substring(comment.lastIndexOf('"') + 1));
    boolean rated = rate.find();
    fabric.cable(
        place,
        new End(current, port),
        new End(match.group(3), Integer.toString(Integer.parseInt(match.group(4)))),
        rated ? Integer.parseInt(rate.group(1)) : 0,
        rated ? rate.group(2) : "");
  }

  private static Address address(String guid, String comment) {
    Matcher lid = OWN_LID.matcher(comment);
    boolean assigned = lid.find();
    return new Address(
        Long.parseUnsignedLong(guid, 16),
        assigned ? Integer.parseInt(lid.group(1)) : 0,
        assigned ? Integer.parseInt(lid.group(2)) : 0);
  }
}
