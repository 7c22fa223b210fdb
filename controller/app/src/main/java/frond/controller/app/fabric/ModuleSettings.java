package frond.controller.app.fabric;

import frond.plan.Plan;
import frond.plan.file.PlanFile;
import frond.plan.request.Request;
import frond.plan.request.RequestCodec;
import frond.plan.request.Setting;
import frond.topologies.support.BadInputException;
import frond.topologies.support.Progress;
import frond.topologies.support.Spelling;
import java.net.InetSocketAddress;
import java.net.URI;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Consumer;

/**
 * The application's settings as keys and values, for a controller that is set up by properties.
 *
 * @param rest where to serve frond's own REST API, if anywhere
 */
public record ModuleSettings(
    Request routing, Optional<VerifiedPlan> expected, Optional<InetSocketAddress> rest) {
  /** What a module logs once it has started. */
  public static final String READY = "the routing application is running";

  /**
   * A class that the module needs, and which Floodlight's release v1.2 and those before it lack.
   */
  public static final String NEEDED_CLASS = "net/floodlightcontroller/linkdiscovery/Link.class";

  /** What to say of a Floodlight without that class. */
  public static final String TOO_OLD =
      "this Floodlight is release v1.2 or older; frond needs one built from commit 71fe8a7 (May 2021)";

  /** The properties for these settings, with the expected plan in a file. */
  public static Map<String, String> write(
      Request settings, Optional<Path> plan, InetSocketAddress rest) {
    Map<String, String> texts = new TreeMap<>();
    RequestCodec.write(settings)
        .forEach((setting, value) -> texts.put(setting.key(), value.toString()));
    texts.put(Setting.PROTECT.key(), Spelling.of(settings.classes().protection()));
    plan.ifPresent(file -> texts.put("plan", file.toString()));
    String host = rest.getAddress().getHostAddress();
    texts.put("rest", (host.contains(":") ? "[" + host + "]" : host) + ":" + rest.getPort());
    return texts;
  }

  /**
   * Refuses an unknown key or a bad value by name. A plan's own request gives the defaults, but for
   * `protect`.
   */
  public static ModuleSettings read(Map<String, String> properties, Consumer<String> notes) {
    Map<String, String> values = new TreeMap<>(properties);
    values.replaceAll((key, value) -> value.strip());
    Optional<Plan> plan = Optional.ofNullable(values.remove("plan")).map(ModuleSettings::plan);
    Optional<InetSocketAddress> rest =
        Optional.ofNullable(values.remove("rest")).map(ModuleSettings::address);
    Request settings =
        RequestCodec.read(
            Setting.byKey(values),
            FabricPlanner.withBackups(plan.map(Plan::request).orElse(Request.DEFAULT)));
    return new ModuleSettings(
        settings,
        plan.map(
            given ->
                VerifiedPlan.wired(
                    given.withRequest(given.request().within(settings.classes().maxClasses())),
                    notes,
                    Progress.NONE)),
        rest);
  }

  private static Plan plan(String file) {
    return PlanFile.read(Path.of(file))
        .orElseThrow(() -> BadInputException.in(file, "not a plan; frond route -o makes one"));
  }

  private static InetSocketAddress address(String value) {
    BadInputException bad =
        new BadInputException("the setting rest cannot be '%s'".formatted(value));
    try {
      URI uri = URI.create("//" + value);
      return Optional.of(new InetSocketAddress(uri.getHost(), uri.getPort()))
          .filter(address -> !address.isUnresolved())
          .orElseThrow(() -> bad);
    } catch (IllegalArgumentException e) {
      throw bad;
    }
  }
}
