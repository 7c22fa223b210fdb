package frond.controller.server.rest;

import frond.controller.api.Services;
import frond.controller.api.SwitchException;
import frond.controller.api.net.Device;
import frond.controller.server.http.HttpError;
import frond.openflow.net.DeviceId;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.function.Function;

/** The services, for a request's thread: each call waits for the controller's. */
final class Access {
  private final Services services;

  Access(Services services) {
    this.services = services;
  }

  <T> T read(Function<Services, T> query) {
    return await(services.call(() -> query.apply(services)));
  }

  void run(Consumer<Services> job) {
    await(CompletableFuture.runAsync(() -> job.accept(services), services.thread()));
  }

  <T> T ask(Function<Services, CompletableFuture<T>> request) {
    return await(read(request));
  }

  /** Asks, and waits for an answer that is of no consequence, even if it is a failure. */
  void attempt(Function<Services, CompletableFuture<?>> request) {
    read(request).handle((done, failure) -> true).join();
  }

  /** Changes take turns, so that what one has checked still holds when it writes. */
  synchronized void exclusively(Runnable change) {
    change.run();
  }

  /** Asks all the switches at once, and takes a failure to answer as an empty list. */
  <T> Map<DeviceId, List<T>> askAll(
      BiFunction<Services, DeviceId, CompletableFuture<List<T>>> request) {
    Map<DeviceId, CompletableFuture<List<T>>> pending = new LinkedHashMap<>();
    for (Device device : read(all -> all.devices().getDevices())) {
      pending.put(device.id(), read(all -> request.apply(all, device.id())));
    }
    Map<DeviceId, List<T>> answers = new LinkedHashMap<>();
    pending.forEach(
        (device, answer) -> answers.put(device, answer.exceptionally(gone -> List.of()).join()));
    return answers;
  }

  /** The connected switch with this id. */
  Device device(String id) {
    return DeviceId.parse(id)
        .flatMap(parsed -> read(all -> all.devices().getDevice(parsed)))
        .orElseThrow(() -> HttpError.notFound("the device " + id));
  }

  static <T> T await(CompletableFuture<T> future) {
    try {
      return future.join();
    } catch (CompletionException failed) {
      if (failed.getCause() instanceof SwitchException) {
        throw new HttpError(502, SwitchException.reason(failed));
      }
      throw failed.getCause() instanceof RuntimeException cause ? cause : failed;
    }
  }
}
