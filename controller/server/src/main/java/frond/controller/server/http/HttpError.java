package frond.controller.server.http;

/** A request that is refused, with the status and the message for the client. */
public final class HttpError extends RuntimeException {
  private static final long serialVersionUID = 1L;

  private final int status;

  public HttpError(int status, String message) {
    super(message);
    this.status = status;
  }

  public static HttpError badRequest(String message) {
    return new HttpError(400, message);
  }

  public static HttpError notFound(String what) {
    return new HttpError(404, what + " is not found");
  }

  public int status() {
    return status;
  }
}
