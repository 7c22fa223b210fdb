package frond.controller.server.rest;

import com.fasterxml.jackson.databind.node.ObjectNode;
import frond.controller.api.Futures;
import frond.controller.api.Services;
import frond.controller.api.net.Device;
import frond.controller.api.net.Port;
import frond.controller.api.net.PortStatistics;
import frond.controller.server.http.HttpError;
import frond.controller.server.http.JsonRouter;
import frond.controller.server.http.JsonRouter.Call;
import frond.controller.server.json.Json;
import frond.controller.server.json.NetworkJson;
import frond.openflow.net.DeviceId;
import frond.openflow.net.PortNumber;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.BiFunction;

/** Ports' counters: as they stand, and as they grew between the last two polls. */
final class StatisticsResources {
  /** As in ONOS, whose users' scripts turn deltas into rates. */
  private static final Duration POLL_PAUSE = Duration.ofSeconds(5);

  private record Poll(Map<PortNumber, PortStatistics> counters, List<PortStatistics> deltas) {
    static final Poll NONE = new Poll(Map.of(), List.of());
  }

  private final Access access;

  /** By connection, so that a switch that restarts begins anew. For the controller's thread. */
  private final Map<Device, Poll> polls = new HashMap<>();

  StatisticsResources(Access access) {
    this.access = access;
    access.run(all -> all.thread().every(POLL_PAUSE, () -> poll(all)));
  }

  void addTo(JsonRouter router) {
    add(router, "statistics/ports", (all, id) -> all.devices().getPortStatistics(id));
    add(router, "statistics/delta/ports", this::deltas);
  }

  private void add(
      JsonRouter router,
      String path,
      BiFunction<Services, DeviceId, CompletableFuture<List<PortStatistics>>> source) {
    router.add("GET", path, call -> write(access.askAll(source)));
    JsonRouter.Endpoint ofDevice =
        call -> {
          DeviceId id = access.device(call.argument(0)).id();
          return write(Map.of(id, asked(call, id, access.ask(all -> source.apply(all, id)))));
        };
    router.add("GET", path + "/*", ofDevice);
    router.add("GET", path + "/*/*", ofDevice);
  }

  private List<PortStatistics> asked(Call call, DeviceId device, List<PortStatistics> ports) {
    if (call.arguments().size() == 1) {
      return ports;
    }
    PortNumber number =
        access.read(all -> all.devices().getPorts(device)).stream()
            .map(Port::number)
            .filter(port -> port.toString().equalsIgnoreCase(call.argument(1)))
            .findFirst()
            .orElseThrow(() -> HttpError.notFound("the port " + call.argument(1)));
    return ports.stream().filter(port -> port.port().equals(number)).toList();
  }

  private CompletableFuture<List<PortStatistics>> deltas(Services all, DeviceId id) {
    return CompletableFuture.completedFuture(
        all.devices().getDevice(id).map(polls::get).orElse(Poll.NONE).deltas());
  }

  private void poll(Services all) {
    List<Device> devices = all.devices().getDevices();
    polls.keySet().retainAll(Set.copyOf(devices));
    for (Device device : devices) {
      Futures.whenDone(
          all.devices().getPortStatistics(device.id()),
          all.thread(),
          ports -> polls.put(device, next(polls.getOrDefault(device, Poll.NONE), ports)),
          unanswered -> polls.remove(device));
    }
  }

  private static Poll next(Poll last, List<PortStatistics> ports) {
    Map<PortNumber, PortStatistics> counters = new HashMap<>();
    List<PortStatistics> deltas = new ArrayList<>();
    for (PortStatistics port : ports) {
      counters.put(port.port(), port);
      PortStatistics before = last.counters().get(port.port());
      if (before != null) {
        deltas.add(port.since(before));
      }
    }
    return new Poll(counters, List.copyOf(deltas));
  }

  private static ObjectNode write(Map<DeviceId, List<PortStatistics>> byDevice) {
    return Json.list(
        "statistics",
        byDevice.entrySet().stream()
            .map(
                entry ->
                    Json.list("ports", entry.getValue().stream().map(NetworkJson::statistics))
                        .put("device", entry.getKey().toString())));
  }
}
