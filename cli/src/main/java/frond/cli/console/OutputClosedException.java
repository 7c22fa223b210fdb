package frond.cli.console;

/**
 * Stops a command whose standard output takes no more: its reader has gone, or its disk is full.
 */
public final class OutputClosedException extends RuntimeException {
  private static final long serialVersionUID = 1L;
}
