package frond.plan.request;

/** All that a user asks of a plan. A plan keeps it, so that its repairs are held to the same. */
public record Request(RoutingRequest routing, ClassRequest classes) {
  public static final Request DEFAULT = new Request(RoutingRequest.DEFAULT, ClassRequest.DEFAULT);

  public Request with(RoutingRequest other) {
    return new Request(other, classes);
  }

  public Request with(ClassRequest other) {
    return new Request(routing, other);
  }

  /** With this limit on classes, unless it has a lower one. */
  public Request within(int maxClasses) {
    return with(classes.withMaxClasses(Math.min(classes.maxClasses(), maxClasses)));
  }
}
