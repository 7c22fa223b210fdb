package frond.controller.server.rest;

import frond.controller.api.Services;
import frond.controller.app.RoutingApplication;
import frond.controller.server.http.GuardedServer;
import frond.controller.server.http.JsonRouter;
import java.util.Map;
import java.util.function.Supplier;

/** The whole REST API, for any provider's services. */
public final class RestApi {
  public static final String PREFIX = "/onos/v1/";

  private RestApi() {}

  /** The status, the plan and its verdict by name, for another controller's REST server. */
  public static Map<String, Supplier<JsonRouter.Reply>> reports(
      Services services, RoutingApplication application) {
    Access access = new Access(services);
    return new PlanResources(access, new NetworkResources(access), application).reports();
  }

  public static void mount(
      GuardedServer server, Services services, RoutingApplication application) {
    Access access = new Access(services);
    JsonRouter router = new JsonRouter(PREFIX);
    NetworkResources network = new NetworkResources(access);
    network.addTo(router);
    new StatisticsResources(access).addTo(router);
    Owners owners = access.read(Owners::new);
    ClientRules rules = new ClientRules(access, owners);
    new FlowResources(access, rules).addTo(router);
    new GroupResources(access, owners, rules).addTo(router);
    new PlanResources(access, network, application).addTo(router);
    server.mount(PREFIX, router);
  }
}
