package frond.routing.foreign.opensm;

import frond.plan.ClassRule;
import frond.plan.LaneMap;
import frond.plan.Plan;
import frond.plan.Routes;
import frond.plan.Trace;
import frond.plan.request.Request;
import frond.topologies.model.Topology;
import frond.topologies.support.BadInputException;
import frond.topologies.text.Source;
import it.unimi.dsi.fastutil.ints.IntList;
import java.io.IOException;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The service level of each path, in any of three forms.
 *
 * <pre>
 * 0x0002c90000000099 154 2         ibdiagnet's .psl: source adapter, destination LID, level
 *
 * Channel Adapter 0x0002c9..., base LID 7, "name"       opensm-path-records.dump
 * 0x009A : 2 : 4 : 3
 *
 * dlid....154                      saquery's path records
 * slid....7
 * sl......0x2
 * </pre>
 *
 * <p>A file that lacks the level of a routed path is refused. Only path records tell apart the
 * ports of one adapter, or the LIDs of one source port.
 */
final class PathLevels {
  private static final int UNLISTED = -1;
  private static final Pattern FIELD = Pattern.compile("(\\w++)\\.{2,}+(.*)");
  private static final Pattern SMALL_NUMBER = Pattern.compile("0x\\p{XDigit}{1,4}|0|[1-9]\\d{0,4}");

  private final ByteLines lines;
  private final Ports ports;
  private final Topology topology;
  private final byte[][] levelsPlusOne; // by source and destination; a row is made when needed
  private boolean underHeading;
  private IntList sources = IntList.of();
  private int recordDestination = UNLISTED;
  private int recordSource = UNLISTED;

  PathLevels(ByteLines lines, Ports ports) throws IOException {
    this.lines = lines;
    this.ports = ports;
    topology = ports.topology();
    levelsPlusOne = new byte[topology.nodeCount()][0];
    while (lines.next()) {
      if (!lines.takeHexPrefix()) {
        otherLine(lines.text());
      } else if (underHeading) {
        int lid = lines.takeNumber(16);
        if (!lines.text().endsWith("UNREACHABLE")) {
          set(lid, lines.takeNumber(10));
        }
      } else {
        sources = ports.withGuid(lines.takeGuid());
        set(lines.takeNumber(10), lines.takeNumber(10));
        lines.requireEnd("a source's GUID, a LID and a level");
      }
    }
  }

  private void otherLine(String text) {
    Matcher heading = Sl2VlTables.HEADING.matcher(text);
    Matcher field = FIELD.matcher(text);
    if (heading.matches()) {
      underHeading = true;
      sources = ports.withPortGuid(Long.parseUnsignedLong(heading.group(1), 16));
    } else if (field.matches()) {
      recordField(field.group(1), field.group(2));
    } else if (!text.startsWith("PathRecord") && !text.startsWith("Path record")) {
      lines.skipRemark("a source's GUID, a LID and a level");
    }
  }

  private void recordField(String name, String value) {
    switch (name) {
      case "dlid" -> recordDestination = number(value);
      case "slid" -> recordSource = number(value);
      case "sl" -> {
        if (recordSource == UNLISTED || recordDestination == UNLISTED) {
          throw lines.place().bad("a path record has no slid or no dlid");
        }
        int source = ports.hostWithLid(recordSource);
        sources = source == Ports.NOBODY ? IntList.of() : IntList.of(source);
        set(recordDestination, number(value));
        recordSource = UNLISTED;
        recordDestination = UNLISTED;
      }
      default -> {} // the rest of a record has no bearing on lanes
    }
  }

  private int number(String text) {
    if (!SMALL_NUMBER.matcher(text).matches()) {
      throw lines.place().bad(Source.quote(text) + " is no LID and no level");
    }
    return Integer.decode(text);
  }

  private void set(int lid, int level) {
    if (lid < 0 || level < 0 || level >= LaneMap.LEVELS) {
      throw lines.expected("a LID and a level from 0 to 15");
    }
    int destination = ports.hostWithLid(lid);
    for (int at = 0; at < sources.size() && destination != Ports.NOBODY; at++) {
      int source = sources.getInt(at);
      if (source != destination && topology.isHost(source)) {
        set(source, destination, level);
      }
    }
  }

  private void set(int source, int destination, int level) {
    if (levelsPlusOne[source].length == 0) {
      levelsPlusOne[source] = new byte[topology.nodeCount()];
    }
    int before = listed(source, destination);
    if (before != UNLISTED && before != level && !onOnePort(source, destination)) {
      throw lines
          .place()
          .bad(
              "the path from %s has both level %d and level %d; where an adapter's ports or LIDs differ, give the output of saquery -p, which tells them apart"
                  .formatted(pair(source, destination), before, level));
    }
    levelsPlusOne[source][destination] = (byte) (level + 1);
  }

  private int listed(int source, int destination) {
    return levelsPlusOne[source].length == 0 ? UNLISTED : levelsPlusOne[source][destination] - 1;
  }

  /** Path records pair each LID of a destination with just one of the source port's. */
  private int find(int source, int destination) {
    int level = listed(source, destination);
    if (level == UNLISTED && topology.degree(source) > 0) {
      for (int sibling : ports.onPortOf(source)) {
        level = level == UNLISTED ? listed(sibling, destination) : level;
      }
    }
    return level;
  }

  private boolean onOnePort(int source, int destination) {
    return topology.degree(source) > 0 && ports.onPortOf(source).contains(destination);
  }

  /** The level of a pair; 0 for one that has no path. */
  int level(int source, int destination) {
    return Math.max(0, find(source, destination));
  }

  /** Refuses a file that lacks a path which the tables deliver: no guess at its level is safe. */
  void requireAll(Routes routes) {
    Plan plan = new Plan("", Request.DEFAULT, routes, new ClassRule.Single());
    int[] hosts = topology.endpoints();
    for (int source : hosts) {
      for (int destination : hosts) {
        if (source != destination
            && find(source, destination) == UNLISTED
            && !onOnePort(source, destination)
            && Trace.of(plan, source, destination).delivered()) {
          throw BadInputException.in(
              lines.source(),
              "gives no level for the path from %s (LID %d); it may be cut off, or of another fabric or time"
                  .formatted(pair(source, destination), ports.lid(destination)));
        }
      }
    }
  }

  private String pair(int source, int destination) {
    return Source.quote(topology.nodeName(source))
        + " to "
        + Source.quote(topology.nodeName(destination));
  }
}
