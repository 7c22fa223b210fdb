package frond.controller.api;

import java.util.concurrent.CompletionException;

/** A switch refused a request, left it unanswered, or is gone. The message says which. */
public final class SwitchException extends RuntimeException {
  private static final long serialVersionUID = 1L;

  public SwitchException(String message) {
    super(message);
  }

  /** Why a future failed, without the wrapping that its stages add. */
  public static String reason(Throwable failure) {
    Throwable cause = failure.getCause();
    if (failure instanceof CompletionException && cause != null) {
      return reason(cause);
    }
    return failure instanceof SwitchException ? "" + failure.getMessage() : failure.toString();
  }
}
