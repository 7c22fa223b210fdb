package frond.controller.server.rest;

import com.fasterxml.jackson.databind.node.ObjectNode;
import frond.controller.api.flow.ApplicationId;
import frond.controller.server.http.HttpError;
import frond.controller.server.http.JsonRouter;
import frond.controller.server.http.JsonRouter.Call;
import frond.controller.server.http.JsonRouter.Reply;
import frond.controller.server.json.FlowJson;
import frond.controller.server.json.Json;
import frond.controller.server.json.Members;
import frond.controller.server.rest.ClientRules.Listed;
import frond.controller.server.rest.ClientRules.Posted;
import frond.openflow.net.DeviceId;
import java.io.IOException;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Flow rules: the requests, and their answers. */
final class FlowResources {
  private static final String APP_ID = "appId";

  private final Access access;
  private final ClientRules rules;

  FlowResources(Access access, ClientRules rules) {
    this.access = access;
    this.rules = rules;
  }

  void addTo(JsonRouter router) {
    router.add("GET", "flows", call -> all(flow -> true));
    router.add("GET", "flows/pending", call -> all(flow -> flow.state() != FlowJson.State.ADDED));
    router.add("GET", "flows/table/*", this::ofTable);
    router.add("GET", "flows/application/*", this::ofApplication);
    router.add("GET", "flows/*", call -> write(rules.list(device(call)).stream()));
    router.add("GET", "flows/*/*", this::one);
    router.add("POST", "flows", this::addMany);
    router.add("POST", "flows/*", this::addOne);
    router.add("DELETE", "flows", this::removeMany);
    router.add("DELETE", "flows/application/*", this::removeApplication);
    router.add("DELETE", "flows/*/*", this::removeOne);
  }

  private DeviceId device(Call call) {
    return access.device(call.argument(0)).id();
  }

  private ObjectNode all(Predicate<Listed> wanted) {
    return write(rules.listAll().stream().filter(wanted));
  }

  private static ObjectNode write(Stream<Listed> flows) {
    return Json.list(
        "flows",
        flows.map(flow -> FlowJson.write(flow.device(), flow.owner(), flow.entry(), flow.state())));
  }

  private ObjectNode ofTable(Call call) {
    if (!call.argument(0).matches("\\d{1,3}")) {
      throw HttpError.notFound("the table " + call.argument(0));
    }
    int table = Integer.parseInt(call.argument(0));
    return all(flow -> flow.entry().rule().table() == table);
  }

  private ObjectNode ofApplication(Call call) {
    ApplicationId application = Owners.idOf(call.argument(0));
    return all(flow -> flow.entry().application().equals(application));
  }

  private ObjectNode one(Call call) {
    Listed found =
        rules.list(device(call)).stream()
            .filter(flow -> flow.id().equals(call.argument(1)))
            .findFirst()
            .orElseThrow(() -> HttpError.notFound("the flow " + call.argument(1)));
    return write(Stream.of(found));
  }

  private ObjectNode addMany(Call call) throws IOException {
    call.takesOnly(APP_ID);
    List<Posted> flows =
        Members.read(
            call.body(),
            body -> {
              String shared = body.optionalText(APP_ID).orElse(Owners.DEFAULT_APPLICATION);
              return batch(body, flow -> posted(call, flow, deviceIn(flow), shared));
            });
    rules.add(flows);
    return Json.list(
        "flows",
        flows.stream()
            .map(
                flow ->
                    Json.object()
                        .put("deviceId", flow.device().toString())
                        .put("flowId", FlowJson.id(flow.device(), flow.rule()))));
  }

  private static <T> List<T> batch(Members body, Function<Members, T> reader) {
    if (!body.has("flows")) {
      throw body.refusal("\"flows\" is missing");
    }
    return body.items("flows", reader);
  }

  private DeviceId deviceIn(Members flow) {
    return access.device(flow.text("deviceId")).id();
  }

  private Reply addOne(Call call) throws IOException {
    call.takesOnly(APP_ID);
    DeviceId device = device(call);
    Posted flow =
        Members.read(
            call.body(),
            body -> {
              body.requireDevice(device);
              return posted(call, body, device, Owners.DEFAULT_APPLICATION);
            });
    rules.add(List.of(flow));
    return call.created(
        RestApi.PREFIX + "flows/" + device + "/" + FlowJson.id(device, flow.rule()));
  }

  /** As in ONOS, the query's "appId" comes before the body's. */
  private static Posted posted(Call call, Members flow, DeviceId device, String otherwise) {
    String inBody = flow.optionalText(APP_ID).orElse(otherwise);
    return new Posted(device, call.query(APP_ID).orElse(inBody), FlowJson.read(flow));
  }

  private Reply removeMany(Call call) throws IOException {
    call.takesOnly();
    Map<DeviceId, Set<String>> ids = new HashMap<>();
    Members.read(
            call.body(),
            body -> batch(body, flow -> Map.entry(deviceIn(flow), flow.text("flowId"))))
        .forEach(
            flow ->
                ids.computeIfAbsent(flow.getKey(), first -> new HashSet<>()).add(flow.getValue()));
    rules.remove(ids);
    return Reply.NO_CONTENT;
  }

  private Reply removeOne(Call call) {
    call.takesOnly();
    rules.remove(Map.of(device(call), Set.of(call.argument(1))));
    return Reply.NO_CONTENT;
  }

  private Reply removeApplication(Call call) {
    call.takesOnly();
    ApplicationId application = Owners.idOf(call.argument(0));
    // Another program's rules may be there and yet unlisted, and then they cannot be removed.
    if (!application.isMarked() && ofApplication(call).get("flows").isEmpty()) {
      throw HttpError.notFound("a listed rule of " + call.argument(0));
    }
    rules.removeAllOf(application);
    return Reply.NO_CONTENT;
  }
}
