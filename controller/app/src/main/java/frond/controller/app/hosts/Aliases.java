package frond.controller.app.hosts;

import frond.controller.api.ControllerThread;
import frond.openflow.net.DeviceId;
import frond.openflow.net.MacAddress;
import java.time.Duration;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/**
 * Other addresses that a switch's hosts are using for some host: an old one, or its real one. Each
 * lasts a while; a packet after that reaches the controller, which delivers it and renews the
 * alias.
 */
public final class Aliases {
  private static final int MAX_AT_SWITCH = 4096;

  private final ControllerThread thread;
  private final Consumer<DeviceId> onChange;
  private final Map<DeviceId, Map<MacAddress, MacAddress>> byDevice = new HashMap<>();

  public Aliases(ControllerThread thread, Consumer<DeviceId> onChange) {
    this.thread = thread;
    this.onChange = onChange;
  }

  /** From each alias to the host's real address. */
  public Map<MacAddress, MacAddress> at(DeviceId device) {
    return Collections.unmodifiableMap(byDevice.getOrDefault(device, Map.of()));
  }

  /** The switches with an alias for this host. */
  public List<DeviceId> switchesNaming(MacAddress host) {
    return byDevice.keySet().stream().filter(device -> at(device).containsValue(host)).toList();
  }

  void add(DeviceId device, MacAddress alias, MacAddress host, Duration lifetime) {
    Map<MacAddress, MacAddress> here = byDevice.computeIfAbsent(device, d -> new LinkedHashMap<>());
    if (here.size() < MAX_AT_SWITCH && here.putIfAbsent(alias, host) == null) {
      onChange.accept(device);
      thread.after(
          lifetime,
          () -> {
            here.remove(alias);
            if (here.isEmpty()) {
              byDevice.remove(device);
            }
            onChange.accept(device);
          });
    }
  }
}
