package frond.controller.server;

import frond.controller.api.Log;
import frond.controller.api.Services;
import frond.controller.app.RoutingApplication;
import frond.controller.app.fabric.VerifiedPlan;
import frond.controller.server.http.GuardedServer;
import frond.controller.server.openflow.OpenFlowProvider;
import frond.controller.server.rest.RestApi;
import frond.plan.request.Request;
import frond.topologies.support.BadInputException;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.Optional;
import java.util.concurrent.CountDownLatch;
import java.util.function.BiConsumer;

/** A running controller. */
public final class Controller implements RunningController {
  /**
   * How to start one.
   *
   * @param token what REST clients must present; needed unless REST is on loopback
   * @param expected the plan for the network that will connect, if it is known
   */
  public record Options(
      InetSocketAddress openFlow,
      InetSocketAddress rest,
      Optional<String> token,
      Request settings,
      Optional<VerifiedPlan> expected) {
    /** At the default addresses. */
    public static Options onLoopback(Request settings, Optional<VerifiedPlan> expected) {
      return new Options(DEFAULT_OPENFLOW, DEFAULT_REST, Optional.empty(), settings, expected);
    }
  }

  public static final InetSocketAddress DEFAULT_OPENFLOW =
      new InetSocketAddress(InetAddress.getLoopbackAddress(), 6653);
  public static final InetSocketAddress DEFAULT_REST =
      new InetSocketAddress(InetAddress.getLoopbackAddress(), 8181);

  private final BackgroundLog log;
  private final GuardedServer http;
  private final OpenFlowProvider provider;
  private final RoutingApplication application;
  private final InetSocketAddress openFlowAddress;

  /** With the REST API alone on its port. */
  public Controller(Options options, Log destination) {
    this(options, destination, (server, application) -> {});
  }

  /**
   * Returns once both ports are open; an address that cannot be had is bad input.
   *
   * @param pages mounts more on the REST server, behind the same guards
   */
  public Controller(
      Options options, Log destination, BiConsumer<GuardedServer, RoutingApplication> pages) {
    try {
      http = new GuardedServer(options.rest(), options.token());
    } catch (IOException e) {
      throw cannotListen("REST", options.rest(), e);
    }
    log = new BackgroundLog(destination);
    provider = new OpenFlowProvider(log, OpenFlowProvider.IDLE_TIMEOUT);
    application = RoutingApplication.start(services(), options.settings(), options.expected());
    RestApi.mount(http, services(), application);
    pages.accept(http, application);
    try {
      openFlowAddress = provider.listen(options.openFlow());
    } catch (IOException e) {
      close();
      throw cannotListen("OpenFlow", options.openFlow(), e);
    }
    http.open();
  }

  static BadInputException cannotListen(String what, InetSocketAddress address, IOException cause) {
    return new BadInputException(
        "cannot listen for %s on %s:%d: %s"
            .formatted(what, address.getHostString(), address.getPort(), cause.getMessage()));
  }

  public Services services() {
    return provider.services();
  }

  public RoutingApplication application() {
    return application;
  }

  @Override
  public InetSocketAddress openFlowAddress() {
    return openFlowAddress;
  }

  @Override
  public InetSocketAddress restAddress() {
    return http.address();
  }

  @Override
  public void awaitEnd() throws InterruptedException {
    new CountDownLatch(1).await();
  }

  /** The switches keep their rules, and so keep forwarding. */
  @Override
  public void close() {
    // First, so that the switches are not blamed for the connections that are cut here.
    log.close();
    http.close();
    application.close();
    provider.close();
  }
}
