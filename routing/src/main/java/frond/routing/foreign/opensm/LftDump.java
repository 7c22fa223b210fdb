package frond.routing.foreign.opensm;

import frond.topologies.infiniband.Address;
import frond.topologies.text.Place;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The linear forwarding tables in {@code opensm-lfts.dump}, the {@code .fdbs} of OpenSM or
 * ibdiagnet, or the output of {@code dump_fts}. In all three a heading names a switch, and each
 * line after it starts with a LID in hex and a port in decimal.
 */
final class LftDump {
  static final int NO_PATH = 255;

  private static final Pattern HEADING =
      Pattern.compile(
          "(?:Unicast lids (?:\\[0x0-0x(\\p{XDigit}{1,4})])?.*? guid|\\w+: Switch) 0x(\\p{XDigit}{1,16})\\b.*");
  private static final Pattern FOOTER = Pattern.compile("\\d+ (valid )?m?lids dumped");
  private static final Pattern COLUMN_NAMES = Pattern.compile("(?i:lid|port)\\b.*");
  private static final Pattern PRIVATE_TABLE = Pattern.compile("PLFT_NUM: *\\d+");
  private static final Pattern PORT_GUID = Pattern.compile("portguid 0x(\\p{XDigit}{1,16})");

  /** One switch's ports by LID. */
  static final class Table {
    private final Place place;
    private final long guid;
    private byte[] portsPlusOne; // so that a fresh array is all NO_PATH
    private int highestLid;
    private boolean closed;

    private Table(Place place, long guid, int expectedLids) {
      this.place = place;
      this.guid = guid;
      portsPlusOne = new byte[expectedLids];
    }

    Place place() {
      return place;
    }

    long guid() {
      return guid;
    }

    int port(int lid) {
      return lid < portsPlusOne.length ? (portsPlusOne[lid] - 1) & 0xff : NO_PATH;
    }

    private void set(int lid, int port) {
      if (lid >= portsPlusOne.length) {
        portsPlusOne = Arrays.copyOf(portsPlusOne, Math.max(lid + 1, 2 * portsPlusOne.length));
      }
      portsPlusOne[lid] = (byte) (port + 1);
      highestLid = Math.max(highestLid, lid);
    }
  }

  private final ByteLines lines;
  private final List<Table> tables = new ArrayList<>();
  private final BitSet routed = new BitSet();
  private final long[] portGuids = new long[Address.HIGHEST_LID + 1];
  private @Nullable Table current;
  private boolean inMulticast;
  private boolean listsEveryLid;
  private int announcedTop;

  LftDump(ByteLines lines) throws IOException {
    this.lines = lines;
    while (lines.next()) {
      if (!lines.takeHexPrefix()) {
        otherLine(lines.text());
      } else if (!inMulticast) {
        entry();
      }
    }
  }

  List<Table> tables() {
    return tables;
  }

  /** The LIDs to which any switch has a route. */
  BitSet routedLids() {
    return routed;
  }

  /** The port that the dump says has this LID, or 0 if it does not say. */
  long portGuid(int lid) {
    return portGuids[lid];
  }

  /** The top of the range in a heading of {@code dump_fts}, or 0. */
  int announcedTop() {
    return announcedTop;
  }

  /** Refuses a file that stops inside a table, which would otherwise pass for missing routes. */
  void requireWhole(boolean switchesAreMissing) {
    Table first = tables.get(0);
    Table last = tables.get(tables.size() - 1);
    boolean unfinished =
        listsEveryLid
            ? last == first || last.highestLid < first.highestLid
            : !last.closed && (first.closed || last == first);
    if (unfinished && (switchesAreMissing || lines.lastLineIsOpen())) {
      throw lines.place().bad("the file ends inside a switch's table; it may be cut off");
    }
  }

  private void entry() {
    Table table = current;
    if (table == null) {
      throw lines.place().bad("a route stands under no switch's heading");
    }
    int lid = lines.takeNumber(16);
    int port = lines.takeNumber(10);
    if (port == ByteLines.NO_NUMBER && lines.text().endsWith("UNREACHABLE")) {
      port = NO_PATH;
    }
    if (lid < 0 || lid > Address.HIGHEST_LID || port < 0 || port > NO_PATH) {
      throw lines.expected("a LID and a port");
    }
    table.set(lid, port);
    if (port != NO_PATH && !routed.get(lid)) {
      routed.set(lid);
      Matcher guid = PORT_GUID.matcher(lines.text());
      portGuids[lid] = guid.find() ? Long.parseUnsignedLong(guid.group(1), 16) : 0;
    }
  }

  private void otherLine(String text) {
    Matcher heading = HEADING.matcher(text);
    if (heading.matches()) {
      int expectedLids = tables.isEmpty() ? 0 : tables.get(tables.size() - 1).highestLid + 1;
      current =
          new Table(lines.place(), Long.parseUnsignedLong(heading.group(2), 16), expectedLids);
      tables.add(current);
      inMulticast = false;
      listsEveryLid = !text.startsWith("Unicast");
      announcedTop = heading.group(1) == null ? 0 : Integer.parseInt(heading.group(1), 16);
    } else if (text.startsWith("Multicast mlids")) {
      inMulticast = true;
    } else if (FOOTER.matcher(text).matches()) {
      if (current != null) {
        current.closed = true;
      }
      current = null;
    } else if (PRIVATE_TABLE.matcher(text).matches()) {
      if (!text.matches(".*\\D0+")) {
        throw lines
            .place()
            .bad(
                "this switch picks among several tables by port and level, which the file does not tell");
      }
    } else if (!inMulticast && !COLUMN_NAMES.matcher(text).matches()) {
      lines.skipRemark("a switch's heading or a route");
    }
  }
}
