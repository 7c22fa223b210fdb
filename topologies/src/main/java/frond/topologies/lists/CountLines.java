package frond.topologies.lists;

import frond.topologies.read.Draft;
import frond.topologies.read.LinkDraft;
import frond.topologies.read.Notes;
import frond.topologies.support.BadInputException;
import frond.topologies.text.Limits;
import frond.topologies.text.Place;
import frond.topologies.text.Source;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * The numbers of nodes and links that many programs put above an edge list: {@code 4 5} on one line
 * or on two, either of them alone, or Matrix Market's {@code 4 4 5}. They are checked against the
 * rows, which is also the only way to tell {@code 4 5} from a link.
 */
final class CountLines {
  private static final Pattern LONE_NUMBER =
      Pattern.compile(
          "(?i)(?:(?:nodes|vertices|links|edges)[\\h:=]++)?[\\h,;|\"]*+(\\d{1,9})[\\h,;|\"]*+(#.*)?");
  private static final Pattern NO_CONTENT = Pattern.compile("[\\h,;|]*+(?:(?:#|%|//).*)?");
  private static final Pattern WHOLE = Pattern.compile("0|[1-9]\\d{0,8}");
  private static final int UNKNOWN = -1;

  private final Source rest;
  private final List<Integer> lone = new ArrayList<>();
  private Place place;
  private int nodes = UNKNOWN;
  private Set<String> named = Set.of();

  /** Takes off the leading lines that hold one number, since those are never links. */
  CountLines(Source source) {
    place = Place.whole(source.name());
    int line = 0;
    int taken = 0;
    for (var lines = source.head().lines().iterator(); lines.hasNext() && lone.size() < 2; ) {
      String text = lines.next();
      line++;
      Matcher number = LONE_NUMBER.matcher(text);
      if (number.matches()) {
        lone.add(Integer.parseInt(number.group(1)));
        place = new Place(source.name(), line);
        taken = line;
      } else if (!NO_CONTENT.matcher(text).matches()) {
        break;
      }
    }
    rest = taken == 0 ? source : without(source, taken);
  }

  private static Source without(Source source, int lines) {
    String rows = source.textOfLines().lines().skip(lines).collect(Collectors.joining("\n"));
    return Source.of(source.name(), "\n".repeat(lines) + rows);
  }

  /** The file without those lines; the others keep their numbers. */
  Source rest() {
    return rest;
  }

  /** Checks the numbers that had lines of their own. */
  void check(List<LinkDraft> rows) {
    if (!lone.isEmpty()) {
      named = names(rows);
      int first = lone.get(0);
      boolean countsLinks = lone.size() == 1 && first == rows.size();
      if (!countsLinks && !adopt(first, lone.size() > 1 ? lone.get(1) : rows.size(), rows)) {
        throw mismatch(rows);
      }
    }
  }

  /** The rows of a table with no header, without a first one that is really the counts. */
  List<LinkDraft> withoutCounts(List<LinkDraft> rows, Notes notes) {
    if (lone.isEmpty()
        && rows.size() > 2
        && firstRowCounts(rows.get(0), rows.subList(1, rows.size()))) {
      notes.add("line " + place.line() + " is read as the numbers of nodes and links");
      return rows.subList(1, rows.size());
    }
    return rows;
  }

  /** Adds the numbered nodes that the count includes and no link names. */
  void addLoneNodes(Draft draft) {
    if (nodes > named.size() && named.stream().allMatch(WHOLE.asMatchPredicate())) {
      Limits.requireNodes(place, nodes);
      int first = named.contains("0") ? 0 : 1;
      IntStream.range(first, first + nodes)
          .forEach(node -> draft.node(place, Integer.toString(node)));
    }
    if (nodes > named.size()) {
      draft.notes().count("nodes that are counted but have no link", nodes - named.size());
    }
  }

  private boolean firstRowCounts(LinkDraft first, List<LinkDraft> rows) {
    if (!EdgeListReader.ends(first).allMatch(WHOLE.asMatchPredicate())
        || first.from().port() != null) {
      return false;
    }
    int stated = Integer.parseInt(first.from().id());
    int second = Integer.parseInt(first.to().id());
    Double third = first.forward().weight();
    int links = third != null && stated == second ? third.intValue() : second;
    long weightedRows = rows.stream().filter(row -> row.forward().weight() != null).count();
    boolean weighted = 2 * weightedRows > rows.size();
    boolean standsOut = weighted ? third == null : third != null && stated == second;
    if (!standsOut && links != rows.size()) {
      return false;
    }
    place = first.place();
    if (standsOut && rows.size() == stated + links && numbersItsNodes(rows, stated)) {
      throw Place.whole(place.source())
          .bad("this looks like the output of Inet, which frond does not read");
    }
    named = names(rows);
    boolean bothAreNodes = EdgeListReader.ends(first).allMatch(named::contains);
    if (!adopt(stated, links, rows)) {
      if (standsOut && stated == named.size() && (!bothAreNodes || links == weightedRows)) {
        throw mismatch(rows);
      }
      return false;
    }
    boolean noNewLink = stated == second || rows.stream().anyMatch(row -> joinsTheSame(row, first));
    boolean numbered = named.stream().allMatch(WHOLE.asMatchPredicate());
    boolean leadsOn = first.to().equals(rows.get(0).from());
    boolean unlikeALink = stated == named.size() && !bothAreNodes && !leadsOn && third == null;
    if (standsOut || noNewLink || !numbered || unlikeALink) {
      return true;
    }
    nodes = UNKNOWN;
    if (third != null && weighted && (bothAreNodes || stated != named.size())) {
      return false;
    }
    throw place.bad(
        "'%d %d' may be a link, or the numbers of nodes and links; move a link further down, or start the counts with #"
            .formatted(stated, second));
  }

  /** Takes the counts, in either order, if the rows bear them out. Rows may give both ways. */
  private boolean adopt(int stated, int links, List<LinkDraft> rows) {
    if (holdsTheNames(stated) && (links == rows.size() || 2 * links == rows.size())) {
      nodes = stated;
    } else if (stated == rows.size() && links == named.size()) {
      nodes = links;
    }
    return nodes != UNKNOWN;
  }

  private boolean holdsTheNames(int count) {
    int last = named.contains("0") ? count - 1 : count;
    return count == named.size()
        || (count > named.size()
            && named.stream()
                .allMatch(
                    name -> !WHOLE.matcher(name).matches() || Integer.parseInt(name) <= last));
  }

  /** Inet gives a line "ID X Y" to each node before the links. */
  private static boolean numbersItsNodes(List<LinkDraft> rows, int count) {
    return IntStream.range(0, count)
        .allMatch(at -> rows.get(at).from().id().equals(Integer.toString(at)));
  }

  private static boolean joinsTheSame(LinkDraft one, LinkDraft other) {
    return (one.from().equals(other.from()) && one.to().equals(other.to()))
        || (one.from().equals(other.to()) && one.to().equals(other.from()));
  }

  private static Set<String> names(List<LinkDraft> rows) {
    return rows.stream().flatMap(EdgeListReader::ends).collect(Collectors.toSet());
  }

  private BadInputException mismatch(List<LinkDraft> rows) {
    return place.bad(
        "this seems to count nodes or links, but %d links between %d nodes follow; mend it, or start it with #"
            .formatted(rows.size(), named.size()));
  }
}
