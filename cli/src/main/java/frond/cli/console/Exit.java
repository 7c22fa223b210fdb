package frond.cli.console;

/** Exit statuses. */
public final class Exit {
  public static final int OK = 0;

  /** A deadlock, a loop, a lost packet or a broken invariant. */
  public static final int FINDING = 1;

  public static final int BAD_INPUT = 2;

  /** Standard output took no more: what a shell reports for a broken pipe. */
  public static final int OUTPUT_CLOSED = 141;

  private Exit() {}

  public static int findingUnless(boolean allIsWell) {
    return allIsWell ? OK : FINDING;
  }
}
