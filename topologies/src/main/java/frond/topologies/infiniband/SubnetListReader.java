package frond.topologies.infiniband;

import frond.topologies.read.Draft;
import frond.topologies.read.LinkDraft.End;
import frond.topologies.text.Place;
import frond.topologies.text.Source;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** OpenSM's {@code opensm-subnet.lst}: a line for each direction of a cable, its numbers in hex. */
public final class SubnetListReader {
  private static final String PORT =
      "\\{ ([^ -]++)[^{]*? NodeGUID:(\\p{XDigit}{16}) PortGUID:(\\p{XDigit}{16}) [^{]*+"
          + "\\{(.{0,200}?)} LID:(\\p{XDigit}{1,4}) PN:(\\p{XDigit}{1,2}) }\\s++";
  private static final int GROUPS_A_PORT = 6;
  private static final Pattern CABLE =
      Pattern.compile(PORT + PORT + "PHY=(\\d{0,2})\\S*+\\s++LOG=(\\S++)\\s++SPD=(\\S++).*");

  private final FabricDraft fabric;
  private int down;

  private SubnetListReader(Draft draft) {
    fabric = new FabricDraft(draft);
  }

  public static void read(Source source, Draft draft) {
    SubnetListReader reader = new SubnetListReader(draft);
    source.forEachLine(reader::readLine);
    reader.fabric.nameNodes();
    draft.notes().count("lines of links that are down, left out", reader.down);
  }

  private void readLine(Place place, String line) {
    if (line.isEmpty() || line.startsWith("#")) {
      return;
    }
    Matcher match = CABLE.matcher(line);
    if (!match.matches()) {
      throw place.bad("expected two ports in braces and 'PHY= LOG= SPD='; the line may be cut off");
    }
    End here = port(place, match, 0);
    End there = port(place, match, GROUPS_A_PORT);
    int state = 2 * GROUPS_A_PORT;
    if (match.group(state + 2).equals("DWN")) {
      down++;
    } else {
      int lanes = Integer.parseInt("0" + match.group(state + 1));
      fabric.cable(place, here, there, lanes, match.group(state + 3));
    }
  }

  private End port(Place place, Matcher match, int first) {
    String kind = match.group(first + 1);
    boolean isSwitch = kind.equals("SW");
    // The names that ibnetdiscover gives, so that both files yield the same nodes.
    String letter = isSwitch ? "S-" : kind.equals("Rt") ? "R-" : "H-";
    String id = letter + match.group(first + 2).toLowerCase(Locale.ROOT);
    String port = Integer.toString(Integer.parseInt(match.group(first + 6), 16));
    boolean isNew = !fabric.has(id);
    if (isNew) {
      fabric.declare(place, id, isSwitch, match.group(first + 4));
    }
    if (isNew || !isSwitch) {
      // Tables know a switch by its node's GUID, and an adapter by its port's.
      long guid = Long.parseUnsignedLong(match.group(first + (isSwitch ? 2 : 3)), 16);
      Address address = new Address(guid, Integer.parseInt(match.group(first + 5), 16), 0);
      fabric.address(place, id, isSwitch ? Address.SWITCH_PORT : port, address);
    }
    return new End(id, port);
  }
}
