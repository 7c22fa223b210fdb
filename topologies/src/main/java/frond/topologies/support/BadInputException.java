package frond.topologies.support;

/** Input that frond cannot use. The message is complete: it is all that the user is shown. */
public final class BadInputException extends RuntimeException {
  private static final long serialVersionUID = 1L;

  /** A fault in no particular file, such as an option's value. */
  public BadInputException(String cause) {
    super(cause);
  }

  /** A fault of a whole file. */
  public static BadInputException in(Object source, String cause) {
    return new BadInputException(source + ": " + cause);
  }

  /** A fault on one line of a file; lines count from 1. */
  public static BadInputException at(Object source, long line, String cause) {
    return in(source, "line " + line + ": " + cause);
  }
}
