package frond.topologies.infiniband;

import frond.topologies.infiniband.PortList.Port;
import frond.topologies.read.Draft;
import frond.topologies.text.Place;
import frond.topologies.text.Source;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The two listings that give a line to each port of a fabric. */
public final class PortListReader {
  private static final String GUID = "0x(\\p{XDigit}{1,16})";
  private static final String LID_AND_PORT = "(\\d{1,5})\\s++(\\d{1,3})";

  private static final String TYPED_PORT = "(SW|CA|RT|\\?\\?)\\s++" + LID_AND_PORT + "\\s++" + GUID;
  private static final Pattern DISCOVERED =
      Pattern.compile(
          TYPED_PORT
              + "\\s++(?:(\\d{1,2})x|\\S++)\\s++(\\S++)\\s++(?:-\\s++"
              + TYPED_PORT
              + "\\s++\\( ?'(.*?)' - '(.*)' ?\\)|'(.*)')");

  private static final Pattern NODE =
      Pattern.compile("(Switch|CA|Router):?\\s++(?:" + GUID + ")?(.*):");
  private static final Pattern NEAR_END =
      Pattern.compile(
          "(?:"
              + GUID
              + "\\s++)?(?:\"(.*)\"\\s++)?"
              + LID_AND_PORT
              + "\\[[ \\d]*+]\\s*+==\\((.*?)==>\\s*+(.*)");
  private static final Pattern FAR_END =
      Pattern.compile(
          "(?:" + GUID + "\\s++)?" + LID_AND_PORT + "\\[[ \\d]*+]\\s*+\"(.*)\"\\s*+\\(.*\\)");
  private static final Pattern NO_FAR_END =
      Pattern.compile("\\[ *+]\\s*+\"\".*|\"Port not available\"");
  private static final Pattern RATE =
      Pattern.compile("(\\d{1,2})X\\s++([\\d.]++) Gbps( \\(FDR10\\))?");

  private final PortList ports;

  // iblinkinfo's heading for the ports that follow.
  private boolean inSwitch;
  private long guid = PortList.NO_GUID;
  private String description = "";

  private PortListReader(Draft draft) {
    ports = new PortList(draft);
  }

  /**
   * {@code ibnetdiscover -p}: {@code SW 1 2 0xGUID 4x HDR - CA 3 1 0xGUID ( 'here' - 'there' )}.
   */
  public static void readDiscovered(Source source, Draft draft) {
    PortListReader reader = new PortListReader(draft);
    source.forEachLine(reader::discovered);
    reader.ports.finish();
  }

  /** {@code iblinkinfo}, whose ports stand under their node, or with {@code -l} each by itself. */
  public static void readLinkInfo(Source source, Draft draft) {
    PortListReader reader = new PortListReader(draft);
    source.forEachLine(reader::linkInfo);
    reader.ports.finish();
  }

  private void discovered(Place place, String line) {
    Matcher match = DISCOVERED.matcher(line);
    if (!match.matches()) {
      ports.skip(place, line);
      return;
    }
    boolean cabled = match.group(7) != null;
    Port near = port(guid(match.group(4)), match, 2, match.group(cabled ? 11 : 13));
    Port here = ports.add(place, near, match.group(1).equals("SW"));
    if (cabled) {
      Port far = port(guid(match.group(10)), match, 8, match.group(12));
      Port there = ports.add(place, far, match.group(7).equals("SW"));
      int lanes = match.group(5) == null ? 0 : Integer.parseInt(match.group(5));
      ports.cable(place, here, there, lanes, match.group(6));
    }
  }

  private void linkInfo(Place place, String line) {
    Matcher node = NODE.matcher(line);
    Matcher near = NEAR_END.matcher(line);
    if (near.matches()) {
      long own = near.group(1) == null ? guid : guid(near.group(1));
      if (own == PortList.NO_GUID) {
        throw place.bad("a port is listed before any node");
      }
      Port here = port(own, near, 3, Objects.requireNonNullElse(near.group(2), description));
      cable(place, ports.add(place, here, inSwitch), near.group(5), near.group(6));
    } else if (node.matches()) {
      inSwitch = node.group(1).equals("Switch");
      guid = guid(node.group(2));
      description = node.group(3);
    } else {
      ports.skip(place, line);
    }
  }

  private void cable(Place place, Port here, String state, String farEnd) {
    Matcher far = FAR_END.matcher(farEnd);
    if (far.matches()) {
      Port there = port(guid(far.group(1)), far, 2, far.group(4));
      Matcher rate = RATE.matcher(state);
      boolean rated = rate.find();
      String speed = !rated ? "" : rate.group(3) == null ? rate.group(2) : "FDR10";
      ports.cable(place, here, there, rated ? Integer.parseInt(rate.group(1)) : 0, speed);
    } else if (!NO_FAR_END.matcher(farEnd).matches()) {
      throw place.bad("expected the cable's far end, not " + Source.quote(farEnd));
    }
  }

  /** The port whose LID and number are the match's groups from {@code lidGroup} on. */
  private static Port port(long guid, Matcher match, int lidGroup, String description) {
    int lid = Integer.parseInt(match.group(lidGroup));
    return new Port(guid, lid, Integer.parseInt(match.group(lidGroup + 1)), description.strip());
  }

  private static long guid(@Nullable String digits) {
    return digits == null ? PortList.NO_GUID : Long.parseUnsignedLong(digits, 16);
  }
}
