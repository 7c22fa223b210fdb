package frond.controller.server.rest;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import frond.controller.app.RoutingApplication;
import frond.controller.app.RoutingStatus;
import frond.controller.app.fabric.VerifiedPlan;
import frond.controller.app.rules.CompiledPlan;
import frond.controller.server.http.HttpError;
import frond.controller.server.http.JsonRouter;
import frond.controller.server.http.JsonRouter.Call;
import frond.controller.server.http.JsonRouter.Reply;
import frond.controller.server.json.Json;
import frond.controller.server.json.NetworkJson;
import frond.controller.server.json.SettingsJson;
import frond.openflow.fabric.Fabric;
import frond.openflow.net.ConnectPoint;
import frond.openflow.net.PortNumber;
import frond.plan.Buffer;
import frond.plan.Trace;
import frond.plan.file.PlanFile;
import frond.plan.verify.Delivery;
import frond.plan.verify.Verification;
import frond.plan.verify.Wait;
import frond.topologies.model.CutOff;
import frond.topologies.model.Topology;
import java.io.IOException;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** The plan in force: its state, settings, tables, verdict and routes. */
final class PlanResources {
  /** Sets at many hops in a row make astronomically many. */
  private static final int MOST_PATHS = 1024;

  private final Access access;
  private final NetworkResources network;
  private final RoutingApplication application;

  PlanResources(Access access, NetworkResources network, RoutingApplication application) {
    this.access = access;
    this.network = network;
    this.application = application;
  }

  void addTo(JsonRouter router) {
    router.add("GET", "paths/*/*", this::paths);
    router.add("GET", "frond/status", call -> summary());
    router.add("GET", "frond/plan", call -> planFile());
    router.add("GET", "frond/verdict", call -> verdict());
    router.add("GET", "frond/scheme", call -> SettingsJson.write(status().settings()));
    router.add("PUT", "frond/scheme", this::changeScheme);
    router.add("POST", "frond/scheme", this::changeScheme);
  }

  Map<String, Supplier<Reply>> reports() {
    return Map.of(
        "status", () -> report(() -> summary().toString()),
        "plan", () -> report(() -> planFile().json()),
        "verdict", () -> report(() -> verdict().toString()));
  }

  private static Reply report(Supplier<String> json) {
    try {
      return new Reply(200, json.get());
    } catch (HttpError refusal) {
      ObjectNode error =
          Json.object().put("code", refusal.status()).put("message", refusal.getMessage());
      return new Reply(refusal.status(), error.toString());
    }
  }

  private RoutingStatus status() {
    return Access.await(application.status());
  }

  private VerifiedPlan installed() {
    return status()
        .installed()
        .map(CompiledPlan::verified)
        .orElseThrow(() -> new HttpError(404, "no plan is installed yet"));
  }

  private ObjectNode summary() {
    RoutingStatus status = status();
    ObjectNode json =
        Json.object()
            .put("state", status.state().name().toLowerCase(Locale.ROOT))
            .put("switches", status.switches())
            .put(
                "links",
                status.installed().map(p -> p.verified().fabric().links().size() / 2).orElse(0))
            .put("problem", status.problem().orElse(null));
    status
        .installed()
        .ifPresent(
            compiled ->
                putCoverage(json, compiled.verified())
                    .put("version", compiled.version())
                    .put("scheme", compiled.verified().plan().scheme())
                    .put("entries", compiled.verified().plan().routes().entries())
                    .put("groups", compiled.verified().plan().routes().groups())
                    .put("classes", compiled.verified().plan().laneCount())
                    .put("protected", compiled.verified().plan().isProtected())
                    .put("backupEntries", compiled.verified().plan().backups().entries()));
    return json;
  }

  private static ObjectNode putCoverage(ObjectNode json, VerifiedPlan verified) {
    Delivery delivery = verified.verification().delivery();
    CutOff cutOff = delivery.cutOff();
    json.put("pairs", delivery.pairs())
        .put("cutOffPairs", cutOff.pairs())
        .putObject("cutOff")
        .put("disconnected", cutOff.disconnected())
        .put("behindHosts", cutOff.behindHosts())
        .put("oneWay", cutOff.oneWay());
    return json;
  }

  private Reply planFile() {
    StringWriter text = new StringWriter();
    try {
      PlanFile.writeLine(installed().plan(), text);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return new Reply(200, text.toString());
  }

  private ObjectNode verdict() {
    VerifiedPlan verified = installed();
    Verification verification = verified.verification();
    Topology topology = verified.plan().topology();
    ObjectNode json =
        Json.object()
            .put("delivers", verification.delivers())
            .put("deadlockFree", verification.deadlockFree())
            .put("classes", verified.plan().laneCount());
    putCoverage(json, verified);
    ArrayNode cycle = json.putArray("cycle");
    for (Wait wait : verification.cycle()) {
      Buffer buffer = wait.buffer();
      OptionalInt from = buffer.from(topology);
      cycle
          .addObject()
          .put("node", topology.nodeName(buffer.node()))
          .put("from", from.isPresent() ? topology.nodeName(from.getAsInt()) : null)
          .put("class", buffer.lane());
    }
    return json;
  }

  private ObjectNode changeScheme(Call call) throws IOException {
    JsonNode body = call.body();
    Access.await(application.reroute(SettingsJson.changed(status().settings(), body)));
    return SettingsJson.write(status().settings());
  }

  /** The routes that packets take, up to {@link #MOST_PATHS}, and none if there is no way. */
  private ObjectNode paths(Call call) {
    ConnectPoint source = place(call.argument(0));
    ConnectPoint target = place(call.argument(1));
    Optional<VerifiedPlan> connecting =
        status()
            .installed()
            .filter(plan -> plan.connects(source, target))
            .map(CompiledPlan::verified);
    List<ObjectNode> paths =
        connecting.stream().flatMap(plan -> paths(plan, source, target)).toList();
    return Json.list("paths", paths.stream().limit(MOST_PATHS))
        .put("complete", paths.size() <= MOST_PATHS);
  }

  private static Stream<ObjectNode> paths(
      VerifiedPlan verified, ConnectPoint source, ConnectPoint target) {
    Fabric fabric = verified.fabric();
    return Trace.every(
            verified.plan(),
            fabric.endpointFor(source).orElseThrow(),
            fabric.endpointFor(target).orElseThrow())
        .limit(MOST_PATHS + 1L)
        .map(trace -> path(fabric, trace));
  }

  private static ObjectNode path(Fabric fabric, Trace trace) {
    ObjectNode path =
        Json.list(
            "links",
            trace.channels().stream().flatMap(c -> fabric.link(c).stream()).map(NetworkJson::link));
    path.put("cost", (double) path.path("links").size()).put("share", trace.share());
    trace.classes().forEach(path.putArray("classes")::add);
    return path;
  }

  /** Where a host is, or any port of a switch. */
  private ConnectPoint place(String id) {
    return id.startsWith("of:")
        ? new ConnectPoint(access.device(id).id(), PortNumber.CONTROLLER)
        : network.host(id).location();
  }
}
