package frond.controller.api;

import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;

/**
 * All that an application sees of a controller.
 *
 * <p>The services belong to one thread. Listeners, timers and futures run on it one at a time, so
 * nobody locks and nobody may block. Other threads go through {@link #call}.
 */
public record Services(
    DeviceService devices,
    LinkService links,
    HostService hosts,
    TopologyService topology,
    FlowRuleService flows,
    GroupService groups,
    PacketService packets,
    ControllerThread thread,
    Log log) {
  /** Runs a job on the services' thread. */
  public <T> CompletableFuture<T> call(Supplier<T> job) {
    return CompletableFuture.supplyAsync(job, thread);
  }
}
