package frond.topologies.text;

import java.util.Locale;

/** How large an input may be. Each limit lies far above real networks. */
public final class Limits {
  /** A file that is read whole, after unpacking. */
  public static final int FILE_BYTES = 256 << 20;

  /** A line of a format that is read line by line. A matrix's row for 10,000 nodes fits. */
  public static final int LINE_BYTES = 1 << 20;

  public static final int NODES = 10_000_000;
  public static final int LINKS = 20_000_000;

  /** Brackets, elements or subgraphs inside one another. */
  public static final int NESTING = 100;

  public static final String TOO_DEEP = "nested deeper than the limit of " + NESTING + " levels";

  private Limits() {}

  public static void requireNodes(Place place, long count) {
    require(place, count, NODES, "nodes");
  }

  public static void requireLinks(Place place, long count) {
    require(place, count, LINKS, "links");
  }

  private static void require(Place place, long count, int limit, String what) {
    if (count > limit) {
      throw place.bad(String.format(Locale.ROOT, "more than the limit of %,d %s", limit, what));
    }
  }
}
