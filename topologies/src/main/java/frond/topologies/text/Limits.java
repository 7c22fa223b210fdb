package frond.topologies.text;

/** How large an input may be. Each limit lies far above real networks. */
public final class Limits {
  /** A file that is read whole, after unpacking. */
  public static final int FILE_BYTES = 256 << 20;

  public static final int NODES = 10_000_000;
  public static final int LINKS = 20_000_000;

  /** Brackets, elements or subgraphs inside one another. */
  public static final int NESTING = 100;

  public static final String TOO_DEEP = "nested deeper than the limit of " + NESTING + " levels";

  private Limits() {}
}
