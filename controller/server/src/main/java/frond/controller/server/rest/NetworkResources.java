package frond.controller.server.rest;

import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import frond.controller.api.net.Device;
import frond.controller.server.http.HttpError;
import frond.controller.server.http.JsonRouter;
import frond.controller.server.http.JsonRouter.Call;
import frond.controller.server.json.Json;
import frond.controller.server.json.NetworkJson;
import frond.openflow.net.ConnectPoint;
import frond.openflow.net.DeviceId;
import frond.openflow.net.DeviceLink;
import frond.openflow.net.Host;
import frond.openflow.net.MacAddress;
import frond.openflow.net.NetworkGraph;
import java.util.List;
import java.util.Locale;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Devices, links, hosts and the topology. */
final class NetworkResources {
  private final Access access;

  NetworkResources(Access access) {
    this.access = access;
  }

  void addTo(JsonRouter router) {
    router.add("GET", "devices", call -> devices());
    router.add(
        "GET", "devices/ports", call -> Json.list("ports", allDevices().flatMap(this::ports)));
    router.add("GET", "devices/*", call -> NetworkJson.device(access.device(call.argument(0))));
    router.add("GET", "devices/*/ports", call -> withPorts(access.device(call.argument(0))));
    router.add("GET", "links", call -> links(graph().links().stream().filter(linkFilter(call))));
    router.add("GET", "hosts", call -> hosts());
    router.add("GET", "hosts/*", call -> NetworkJson.host(host(call.argument(0))));
    router.add(
        "GET", "hosts/*/*", call -> NetworkJson.host(host(String.join("/", call.arguments()))));
    router.add("GET", "topology", call -> topology());
    router.add("GET", "topology/clusters", call -> clusters());
    router.add("GET", "topology/clusters/*", this::cluster);
    router.add("GET", "topology/clusters/*/devices", this::clusterDevices);
    router.add("GET", "topology/clusters/*/links", this::clusterLinks);
  }

  private NetworkGraph graph() {
    return access.read(all -> all.topology().currentTopology());
  }

  private Stream<Device> allDevices() {
    return access.read(all -> all.devices().getDevices()).stream();
  }

  private ObjectNode devices() {
    return Json.list("devices", allDevices().map(NetworkJson::device));
  }

  private Stream<ObjectNode> ports(Device device) {
    return access.read(all -> all.devices().getPorts(device.id())).stream()
        .map(port -> NetworkJson.port(device.id(), port));
  }

  private ObjectNode withPorts(Device device) {
    return NetworkJson.device(device).setAll(Json.list("ports", ports(device)));
  }

  private static ObjectNode links(Stream<DeviceLink> links) {
    return Json.list("links", links.map(NetworkJson::link));
  }

  private static Predicate<DeviceLink> linkFilter(Call call) {
    call.takesOnly("device", "port", "direction");
    Predicate<ConnectPoint> asked =
        end ->
            call.query("device").map(end.device().toString()::equalsIgnoreCase).orElse(true)
                && call.query("port").map(end.port().toString()::equals).orElse(true);
    return switch (call.query("direction").orElse("ALL").toUpperCase(Locale.ROOT)) {
      case "ALL" -> link -> asked.test(link.src()) || asked.test(link.dst());
      case "EGRESS" -> link -> asked.test(link.src());
      case "INGRESS" -> link -> asked.test(link.dst());
      default -> throw HttpError.badRequest("direction must be ALL, INGRESS or EGRESS");
    };
  }

  private ObjectNode hosts() {
    return Json.list(
        "hosts", access.read(all -> all.hosts().getHosts()).stream().map(NetworkJson::host));
  }

  /** By its MAC, alone or followed by either way of saying that it is in no VLAN. */
  Host host(String id) {
    return MacAddress.parse(id.replaceFirst("(?i)/(None|-1)$", ""))
        .flatMap(mac -> access.read(all -> all.hosts().getHost(mac)))
        .orElseThrow(() -> HttpError.notFound("the host " + id));
  }

  private ObjectNode topology() {
    NetworkGraph graph = graph();
    return Json.object()
        .put("time", System.currentTimeMillis())
        .put("devices", graph.devices().size())
        .put("links", graph.links().size())
        .put("clusters", graph.clusters().size());
  }

  private ObjectNode clusters() {
    NetworkGraph graph = graph();
    List<List<DeviceId>> clusters = graph.clusters();
    return Json.list(
        "clusters",
        IntStream.range(0, clusters.size()).mapToObj(id -> cluster(graph, id, clusters.get(id))));
  }

  private ObjectNode cluster(Call call) {
    NetworkGraph graph = graph();
    List<DeviceId> members = members(graph, call);
    return cluster(graph, Integer.parseInt(call.argument(0)), members);
  }

  private static ObjectNode cluster(NetworkGraph graph, int id, List<DeviceId> members) {
    return Json.object()
        .put("id", id)
        .put("deviceCount", members.size())
        .put("linkCount", linksOf(graph, members).count())
        .put("root", members.get(0).toString());
  }

  private ObjectNode clusterDevices(Call call) {
    return Json.list(
        "devices", members(graph(), call).stream().map(id -> new TextNode(id.toString())));
  }

  private ObjectNode clusterLinks(Call call) {
    NetworkGraph graph = graph();
    return links(linksOf(graph, members(graph, call)));
  }

  private static Stream<DeviceLink> linksOf(NetworkGraph graph, List<DeviceId> members) {
    return members.stream().flatMap(device -> graph.egressLinks(device).stream());
  }

  private static List<DeviceId> members(NetworkGraph graph, Call call) {
    String id = call.argument(0);
    if (!id.matches("\\d{1,9}") || Integer.parseInt(id) >= graph.clusters().size()) {
      throw HttpError.notFound("the cluster " + id);
    }
    return graph.clusters().get(Integer.parseInt(id));
  }
}
