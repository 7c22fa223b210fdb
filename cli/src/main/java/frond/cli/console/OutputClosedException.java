package frond.cli.console;

/** Stops a command whose reader has gone, as in {@code frond trace --all | head}. */
public final class OutputClosedException extends RuntimeException {
  private static final long serialVersionUID = 1L;
}
