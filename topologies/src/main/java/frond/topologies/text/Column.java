package frond.topologies.text;

import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * A column that a {@link Table} is expected to have.
 *
 * @param name what messages call it
 * @param headings the headings that mean it, best first, in lower-case letters and digits only
 */
public record Column(String name, List<String> headings, boolean numeric, Presence presence) {
  /** Whether a column must be there, and whether it has a place in a table without a header. */
  public enum Presence {
    REQUIRED,
    OPTIONAL,
    ONLY_BY_HEADING
  }

  private static final Pattern NO_PART_OF_A_KEY = Pattern.compile("(?s)[(\\[].*|[^\\p{L}\\d]");

  /** The node at which a link or a flow starts. */
  public static final Column FROM =
      text(
          "source",
          "from src origin start tail fromnode fromnodeid sourcenode sourceid srcnode srcnid"
              + " node1 nodea id1 router1 routera switch1 switcha site1 sitea device1 devicea"
              + " aend enda endpoint1 endpointa");

  /** The node at which a link or a flow ends. */
  public static final Column TO =
      text(
          "target",
          "to dst dest destination end head tonode tonodeid targetnode targetid dstnode dstnid"
              + " destinationnode node2 nodeb nodez id2 router2 routerb switch2 switchb site2 siteb"
              + " sitez device2 deviceb bend zend endb endpoint2 endpointb");

  /** A required column of text. Other headings for it may come singly or separated by spaces. */
  public static Column text(String name, String... otherHeadings) {
    return new Column(name, headings(name, otherHeadings), false, Presence.REQUIRED);
  }

  /** A required column of numbers. */
  public static Column number(String name, String... otherHeadings) {
    return new Column(name, headings(name, otherHeadings), true, Presence.REQUIRED);
  }

  /** The same column under more headings, which are already in their plain form. */
  public Column between(List<String> better, List<String> worse) {
    List<String> all = Stream.of(better, headings, worse).flatMap(List::stream).toList();
    return new Column(name, all, numeric, presence);
  }

  public boolean isHeadedBy(String heading) {
    return headings.contains(key(heading));
  }

  public Column optional() {
    return new Column(name, headings, numeric, Presence.OPTIONAL);
  }

  /** Optional, and read only where a header names it. */
  public Column onlyByHeading() {
    return new Column(name, headings, numeric, Presence.ONLY_BY_HEADING);
  }

  /** A heading without its letter case, its punctuation and any remark in brackets. */
  static String key(String heading) {
    return NO_PART_OF_A_KEY.matcher(heading.toLowerCase(Locale.ROOT)).replaceAll("");
  }

  private static List<String> headings(String name, String... others) {
    String all = key(name) + " " + String.join(" ", others);
    return Arrays.stream(all.strip().split(" ", -1)).map(Column::key).toList();
  }
}
