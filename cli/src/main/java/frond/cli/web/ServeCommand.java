package frond.cli.web;

import com.google.auto.service.AutoService;
import frond.cli.console.Console;
import frond.cli.console.Exit;
import frond.cli.console.Subcommand;
import frond.cli.options.AddressConverter;
import frond.cli.options.PlanOptions;
import frond.cli.options.TokenOptions;
import frond.cli.web.live.LivePage;
import frond.controller.server.http.GuardedServer;
import frond.topologies.support.BadInputException;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.concurrent.CountDownLatch;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code frond serve}. */
@AutoService(Subcommand.class)
@Command(
    name = "serve",
    header = "Serve the report's views as a live page, until stopped.",
    description =
        "In it you open files, change the scheme and the buffers, fail links, inject traffic, and"
            + " step through the algorithms of frond run.",
    footer = {"%nExamples:", "  frond serve", "  frond serve torus:8x8 --listen 127.0.0.1:9000"})
public final class ServeCommand implements Subcommand {
  private static final int DEFAULT_PORT = 8180;

  private record Serving(String url) {}

  @Parameters(
      arity = "0..1",
      paramLabel = "INPUT",
      description = PlanOptions.DESCRIPTION + " Default: abilene.")
  private String input = "abilene";

  @Option(
      names = "--listen",
      paramLabel = "HOST:PORT",
      converter = AddressConverter.class,
      description = "Default: 127.0.0.1:" + DEFAULT_PORT + ". Port 0 takes any that is free.")
  private InetSocketAddress listen =
      new InetSocketAddress(InetAddress.getLoopbackAddress(), DEFAULT_PORT);

  @Mixin private TokenOptions tokenOptions = new TokenOptions();
  @Mixin private PlanOptions planOptions = new PlanOptions();
  @Mixin private Console console = new Console();

  @Override
  public Integer call() {
    try (GuardedServer server = new GuardedServer(listen, tokenOptions.token())) {
      NotedInput noted = NotedInput.read(input, planOptions, console);
      LivePage.mount(server, noted.input(), noted.notes(), planOptions.readOptions());
      server.open();
      String url = "http://" + AddressConverter.text(server.address()) + "/";
      if (console.wantsJson()) {
        console.printJson(new Serving(url));
      } else {
        console.println("Open " + url + " in a browser. Ctrl-C stops.");
      }
      console.flush();
      new CountDownLatch(1).await();
    } catch (IOException e) {
      throw new BadInputException(
          "cannot listen on %s: %s; --listen gives another address"
              .formatted(AddressConverter.text(listen), e.getMessage()));
    } catch (InterruptedException stopped) {
      Thread.currentThread().interrupt();
    }
    return Exit.OK;
  }
}
