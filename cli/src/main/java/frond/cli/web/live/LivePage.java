package frond.cli.web.live;

import static java.nio.charset.StandardCharsets.UTF_8;

import frond.cli.options.PlanOptions;
import frond.cli.web.page.Page;
import frond.controller.app.RoutingApplication;
import frond.controller.server.http.Exchanges;
import frond.controller.server.http.GuardedServer;
import frond.controller.server.http.HttpError;
import frond.emulator.hardware.Spread;
import frond.plan.request.BufferModel;
import frond.plan.request.ClassScheme;
import frond.plan.request.Scheme;
import frond.topologies.Topologies;
import frond.topologies.read.ReadOptions;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Puts the live page on a server, behind that server's guards. It serves no file. */
public final class LivePage {
  private static final List<String> GENERATED =
      List.of("ring:8", "mesh:6x6", "torus:6x6", "hypercube:4", "fattree:4", "dragonfly:4,2");

  /** What the page offers, and the network that it starts with unless it is a controller's. */
  private record Menu(
      @Nullable Choice opened,
      boolean controller,
      boolean directed,
      int mostBytes,
      List<String> networks,
      List<String> schemes,
      List<String> buffers,
      List<String> classes,
      List<String> patterns,
      List<String> spreads,
      List<AlgorithmRun.Offer> algorithms) {}

  private LivePage() {}

  /** The page of {@code frond serve}; uploads are read with {@code readOptions}. */
  public static void mount(
      GuardedServer server, PlanOptions.Input input, List<String> notes, ReadOptions readOptions) {
    OpenNetworks networks = new OpenNetworks();
    mount(
        server,
        new Api(networks, readOptions),
        networks.pin(Opened.of(input, notes)),
        readOptions.directed());
  }

  /** The page of a controller, on the server of its REST API. */
  public static void mount(GuardedServer server, RoutingApplication application) {
    OpenNetworks networks = new OpenNetworks();
    Installed installed = new Installed(application);
    Api api = new Api(networks, ReadOptions.DEFAULT);
    api.add("open/installed", (request, progress) -> installed.open(networks));
    server.mount(
        Api.PREFIX + "switches",
        exchange ->
            Exchanges.send(
                exchange,
                200,
                "application/json",
                Page.json(installed.switches()).getBytes(UTF_8)));
    mount(server, api, null, false);
  }

  private static void mount(
      GuardedServer server, Api api, @Nullable Choice opened, boolean directed) {
    server.mount(Api.PREFIX, api);
    server.mount(
        "/",
        exchange -> {
          String path = exchange.getRequestURI().getPath();
          if (!path.equals("/")) {
            throw HttpError.notFound(path);
          }
          byte[] page = Page.live(menu(opened, directed)).getBytes(UTF_8);
          Exchanges.send(exchange, 200, "text/html; charset=utf-8", page);
        });
  }

  private static Menu menu(@Nullable Choice opened, boolean directed) {
    return new Menu(
        opened,
        opened == null,
        directed,
        Api.MOST_UPLOAD_BYTES,
        Stream.concat(Topologies.BUNDLED.stream(), GENERATED.stream()).toList(),
        Fields.names(Scheme.class),
        Fields.names(BufferModel.class),
        Fields.names(ClassScheme.class),
        Injection.patterns(),
        Fields.names(Spread.class),
        AlgorithmRun.offers());
  }
}
