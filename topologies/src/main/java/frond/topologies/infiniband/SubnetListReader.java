package frond.topologies.infiniband;

import frond.topologies.read.Draft;
import frond.topologies.read.LinkDraft.End;
import frond.topologies.support.BadInputException;
import frond.topologies.text.Place;
import frond.topologies.text.Source;
import java.util.Locale;

/**
 * OpenSM's {@code opensm-subnet.lst}: a line for each direction of a cable, its numbers in hex.
 *
 * <pre>
 * { SW Ports:08 ... NodeGUID:... PortGUID:... {name} LID:0002 PN:01 } { CA ... } PHY=4x LOG=ACT SPD=10
 * </pre>
 */
public final class SubnetListReader {
  private final FabricDraft fabric;
  private final Place place;
  private final String line;
  private int at;

  private SubnetListReader(FabricDraft fabric, Place place, String line) {
    this.fabric = fabric;
    this.place = place;
    this.line = line;
  }

  public static void read(Source source, Draft draft) {
    FabricDraft fabric = new FabricDraft(draft);
    source.forEachLine(
        (place, line) -> {
          if (line.contains(" LOG=DWN ")) {
            draft.notes().add("links that are down are left out");
          } else if (!line.isEmpty() && !line.startsWith("#")) {
            new SubnetListReader(fabric, place, line).cable();
          }
        });
    fabric.finish();
  }

  private void cable() {
    End here = port();
    End there = port();
    String width = between("PHY=", " ");
    int lanes = width.endsWith("x") ? (int) number(width.substring(0, width.length() - 1), 10) : 0;
    fabric.cable(place, here, there, lanes, line.substring(past("SPD=")));
  }

  private End port() {
    String kind = between("{ ", " ");
    String nodeGuid = between("NodeGUID:", " ");
    String portGuid = between("PortGUID:", " ");
    String description = between("{", "} LID:");
    String lid = between("LID:", " ");
    String port = Long.toString(number(between("PN:", " "), 16));
    boolean isSwitch = kind.startsWith("SW");
    // The names that ibnetdiscover gives, so that both files yield the same nodes.
    String letter = isSwitch ? "S-" : kind.startsWith("Rt") ? "R-" : "H-";
    String id = letter + nodeGuid.toLowerCase(Locale.ROOT);
    boolean isNew = !fabric.has(id);
    if (isNew) {
      fabric.declare(place, id, isSwitch, description);
    }
    if (isNew && !isSwitch) {
      fabric.adapterGuid(place, id, number(nodeGuid, 16));
    }
    if (isNew || !isSwitch) {
      // Tables know a switch by its node's GUID, and an adapter by its port's.
      long guid = number(isSwitch ? nodeGuid : portGuid, 16);
      Address address = new Address(guid, (int) number(lid, 16), 0);
      fabric.address(place, id, isSwitch ? Address.SWITCH_PORT : port, address);
    }
    return new End(id, port);
  }

  private String between(String before, String after) {
    int start = past(before);
    at = line.indexOf(after, start);
    if (at < 0) {
      throw lacks(after);
    }
    return line.substring(start, at);
  }

  private int past(String mark) {
    int found = line.indexOf(mark, at);
    if (found < 0) {
      throw lacks(mark);
    }
    return found + mark.length();
  }

  private long number(String digits, int radix) {
    try {
      return Long.parseUnsignedLong(digits, radix);
    } catch (NumberFormatException e) {
      throw place.bad(Source.quote(digits) + " is not a number");
    }
  }

  private BadInputException lacks(String mark) {
    return place.bad("expected " + Source.quote(mark) + "; the line may be cut off");
  }
}
