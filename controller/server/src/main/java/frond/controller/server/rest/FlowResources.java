package frond.controller.server.rest;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import frond.controller.api.flow.ApplicationId;
import frond.controller.api.flow.FlowEntry;
import frond.controller.server.http.HttpError;
import frond.controller.server.http.JsonRouter;
import frond.controller.server.http.JsonRouter.Call;
import frond.controller.server.http.JsonRouter.Reply;
import frond.controller.server.json.FlowJson;
import frond.controller.server.json.Json;
import frond.openflow.flow.FlowRule;
import frond.openflow.net.DeviceId;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Flow rules: read from the switches for each request, so that the counters are current. */
final class FlowResources {
  private static final String OWN_PREFIX = "frond.";
  private static final String DEFAULT_APPLICATION = "org.onosproject.rest";
  private static final int MAX_APPLICATIONS = 256;
  private static final int MAX_RULES = 20_000;

  private final Access access;
  private final Set<String> applications = new HashSet<>();

  FlowResources(Access access) {
    this.access = access;
  }

  void addTo(JsonRouter router) {
    router.add("GET", "flows", call -> Json.list("flows", write(allEntries())));
    router.add("GET", "flows/application/*", this::ofApplication);
    router.add("GET", "flows/*", call -> Json.list("flows", ofDevice(call)));
    router.add("GET", "flows/*/*", this::one);
    router.add("POST", "flows", this::addMany);
    router.add("POST", "flows/*", this::addOne);
    router.add("DELETE", "flows/application/*", this::removeApplication);
    router.add("DELETE", "flows/*/*", this::removeOne);
  }

  private Map<DeviceId, List<FlowEntry>> allEntries() {
    return access.askAll((all, device) -> all.flows().getFlowEntries(device));
  }

  private List<FlowEntry> entries(DeviceId device) {
    return access.ask(all -> all.flows().getFlowEntries(device));
  }

  private Stream<ObjectNode> write(Map<DeviceId, List<FlowEntry>> byDevice) {
    Map<ApplicationId, String> names = new HashMap<>();
    List<ObjectNode> flows = new ArrayList<>();
    byDevice.forEach(
        (device, entries) -> {
          for (FlowEntry entry : entries) {
            if (FlowJson.canWrite(entry.rule())) {
              String name = names.computeIfAbsent(entry.application(), this::nameOf);
              flows.add(FlowJson.write(device, name, entry));
            }
          }
        });
    return flows.stream();
  }

  private String nameOf(ApplicationId application) {
    return access
        .read(all -> all.flows().getApplicationName(application))
        .orElse("cookie:0x" + Long.toHexString(application.cookie()));
  }

  private Stream<ObjectNode> ofDevice(Call call) {
    DeviceId device = access.device(call.argument(0)).id();
    return write(Map.of(device, entries(device)));
  }

  private ObjectNode ofApplication(Call call) {
    return Json.list(
        "flows", write(allEntries()).filter(flow -> has(flow, "appId", call.argument(0))));
  }

  private ObjectNode one(Call call) {
    ObjectNode found =
        ofDevice(call)
            .filter(flow -> has(flow, "id", call.argument(1)))
            .findFirst()
            .orElseThrow(() -> HttpError.notFound("the flow " + call.argument(1)));
    return Json.list("flows", Stream.of(found));
  }

  private static boolean has(JsonNode flow, String field, String value) {
    return flow.path(field).asText().equals(value);
  }

  private ObjectNode addMany(Call call) throws IOException {
    Map<DeviceId, List<FlowRule>> rules = new LinkedHashMap<>();
    List<ObjectNode> ids = new ArrayList<>();
    for (JsonNode flow : Json.items(call.body(), "flows")) {
      DeviceId device = access.device(Json.text(flow, "deviceId")).id();
      FlowRule rule = FlowJson.read(flow);
      rules.computeIfAbsent(device, absent -> new ArrayList<>()).add(rule);
      ids.add(
          Json.object()
              .put("deviceId", device.toString())
              .put("flowId", FlowJson.id(device, rule)));
    }
    if (rules.isEmpty()) {
      throw HttpError.badRequest("\"flows\" is missing or empty");
    }
    add(application(call), rules);
    return Json.list("flows", ids.stream());
  }

  private Reply addOne(Call call) throws IOException {
    DeviceId device = access.device(call.argument(0)).id();
    FlowRule rule = FlowJson.read(call.body());
    add(application(call), Map.of(device, List.of(rule)));
    String location = RestApi.PREFIX + "flows/" + device + "/" + FlowJson.id(device, rule);
    call.exchange().getResponseHeaders().set("Location", location);
    return new Reply(201, "");
  }

  private synchronized ApplicationId application(Call call) {
    String name = call.query("appId").orElse(DEFAULT_APPLICATION);
    requireForeign(name);
    if (!applications.contains(name) && applications.size() >= MAX_APPLICATIONS) {
      throw HttpError.badRequest("there are " + MAX_APPLICATIONS + " applications already");
    }
    applications.add(name);
    return access.read(all -> all.flows().registerApplication(name));
  }

  private static void requireForeign(String application) {
    if (application.startsWith(OWN_PREFIX)) {
      throw new HttpError(403, "the rules of " + application + " follow from the plan");
    }
  }

  /** All or nothing: if a switch refuses, the others get their former rules back. */
  private synchronized void add(ApplicationId application, Map<DeviceId, List<FlowRule>> rules) {
    Map<DeviceId, List<FlowRule>> before = new LinkedHashMap<>();
    try {
      rules.forEach(
          (device, added) -> {
            List<FlowEntry> entries = entries(device);
            requireRoom(application, entries, added);
            List<FlowRule> held = rulesOf(application, entries);
            before.put(device, held);
            state(application, device, Stream.concat(held.stream(), added.stream()).toList());
          });
    } catch (HttpError refused) {
      before.forEach(
          (device, held) ->
              access.ask(
                  all ->
                      all.flows()
                          .setFlowRules(application, device, held)
                          .exceptionally(gone -> null)));
      throw refused;
    }
  }

  private void requireRoom(ApplicationId application, List<FlowEntry> held, List<FlowRule> added) {
    if (held.size() + added.size() > MAX_RULES) {
      throw HttpError.badRequest("a switch may hold at most %,d rules".formatted(MAX_RULES));
    }
    Map<FlowRule.Key, ApplicationId> owners = new HashMap<>();
    held.forEach(entry -> owners.put(entry.rule().key(), entry.application()));
    for (FlowRule rule : added) {
      ApplicationId owner = owners.getOrDefault(rule.key(), application);
      if (!owner.equals(application)) {
        throw new HttpError(409, nameOf(owner) + " has a rule of that table, priority and match");
      }
    }
  }

  private synchronized Reply removeOne(Call call) {
    DeviceId device = access.device(call.argument(0)).id();
    List<FlowEntry> entries = entries(device);
    Optional<FlowEntry> doomed =
        entries.stream()
            .filter(e -> FlowJson.id(device, e.rule()).equals(call.argument(1)))
            .findFirst();
    if (doomed.isPresent()) {
      ApplicationId application = doomed.get().application();
      String name = nameOf(application);
      requireForeign(name);
      List<FlowRule> kept = new ArrayList<>(rulesOf(application, entries));
      kept.remove(doomed.get().rule());
      state(application, device, kept);
      if (!applications.contains(name)) {
        release(application, device);
      }
    }
    return Reply.NO_CONTENT;
  }

  private synchronized Reply removeApplication(Call call) {
    requireForeign(call.argument(0));
    ApplicationId application = ApplicationId.named(call.argument(0));
    for (DeviceId device : access.read(all -> all.topology().currentTopology()).devices()) {
      state(application, device, List.of());
      release(application, device);
    }
    return Reply.NO_CONTENT;
  }

  private static List<FlowRule> rulesOf(ApplicationId application, List<FlowEntry> entries) {
    return entries.stream()
        .filter(entry -> entry.application().equals(application))
        .map(FlowEntry::rule)
        .toList();
  }

  private void state(ApplicationId application, DeviceId device, List<FlowRule> rules) {
    access.ask(all -> all.flows().setFlowRules(application, device, rules));
  }

  private void release(ApplicationId application, DeviceId device) {
    access.run(all -> all.flows().releaseFlowRules(application, device));
  }
}
