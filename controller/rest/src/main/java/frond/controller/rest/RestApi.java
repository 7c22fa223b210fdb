package frond.controller.rest;

import frond.controller.api.Services;
import frond.controller.app.RoutingApplication;
import frond.controller.rest.http.GuardedServer;
import frond.controller.rest.http.JsonRouter;

/** The whole REST API, for any provider's services. */
public final class RestApi {
  public static final String PREFIX = "/onos/v1/";

  private RestApi() {}

  public static void mount(
      GuardedServer server, Services services, RoutingApplication application) {
    Access access = new Access(services);
    JsonRouter router = new JsonRouter(PREFIX);
    NetworkResources network = new NetworkResources(access);
    network.addTo(router);
    new FlowResources(access).addTo(router);
    new PlanResources(access, network, application).addTo(router);
    server.mount(PREFIX, router);
  }
}
