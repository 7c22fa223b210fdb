package frond.controller.app.fabric;

import frond.plan.request.ClassRequest;
import frond.plan.request.RoutingRequest;

/** How the controller routes. The classes are limited to what a VLAN priority can hold. */
public record RoutingSettings(RoutingRequest routing, ClassRequest classes) {
  public static final int MAX_CLASSES = 8;

  public static final RoutingSettings DEFAULT =
      new RoutingSettings(RoutingRequest.DEFAULT, ClassRequest.DEFAULT);

  public RoutingSettings {
    classes = classes.withMaxClasses(Math.min(classes.maxClasses(), MAX_CLASSES));
  }

  public RoutingSettings with(RoutingRequest other) {
    return new RoutingSettings(other, classes);
  }

  public RoutingSettings with(ClassRequest other) {
    return new RoutingSettings(routing, other);
  }
}
