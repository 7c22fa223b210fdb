package frond.controller.app.hosts;

import frond.controller.api.Services;
import frond.openflow.net.DeviceId;
import frond.openflow.net.MacAddress;
import java.time.Duration;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;

/** The addresses that each switch's hosts send to. The switch needs a rule for each. */
final class Destinations {
  private static final int MOST_AT_SWITCH = 16_384;

  /** Of addresses that no host has, so that invented ones cannot push out the real. */
  private static final int MOST_UNKNOWN_AT_SWITCH = 256;

  private static final Duration UNKNOWN_LASTS = Duration.ofMinutes(1);

  private static final Duration SHRUNK_FOR = Duration.ofMinutes(1);

  private static final class Table {
    final Set<MacAddress> addresses = new LinkedHashSet<>();
    final Set<MacAddress> unknown = new HashSet<>();
    int room = MOST_AT_SWITCH;

    void trim() {
      while (addresses.size() > room) {
        addresses.remove(addresses.iterator().next());
      }
    }
  }

  private final Services services;
  private final Consumer<DeviceId> onChange;
  private final Map<DeviceId, Table> tables = new HashMap<>();

  Destinations(Services services, Consumer<DeviceId> onChange) {
    this.services = services;
    this.onChange = onChange;
  }

  Collection<MacAddress> at(DeviceId device) {
    Table table = tables.get(device);
    return table == null ? List.of() : table.addresses;
  }

  /**
   * False if there is no room. Where a switch is full, its oldest address gives way to a host's.
   */
  boolean add(DeviceId device, MacAddress address) {
    Table table = table(device);
    if (table.addresses.contains(address)) {
      return true;
    }
    if (!isKnown(address) && table.unknown.size() >= MOST_UNKNOWN_AT_SWITCH) {
      return false;
    }
    restore(device, address);
    onChange.accept(device);
    return table.addresses.contains(address);
  }

  /** One from an earlier run, whose host's switch may not have connected yet. */
  void restore(DeviceId device, MacAddress address) {
    Table table = table(device);
    table.addresses.add(address);
    table.trim();
    expireIfUnknown(device, table, address);
  }

  /** A host has come, moved or gone, so the rules for its address are out of date. */
  void hostChanged(MacAddress address) {
    tables.forEach(
        (device, table) -> {
          if (table.addresses.contains(address)) {
            expireIfUnknown(device, table, address);
            onChange.accept(device);
          }
        });
  }

  private void expireIfUnknown(DeviceId device, Table table, MacAddress address) {
    if (isKnown(address)) {
      table.unknown.remove(address);
    } else if (table.unknown.add(address)) {
      services
          .thread()
          .after(
              UNKNOWN_LASTS,
              () -> {
                if (table.unknown.remove(address) && table.addresses.remove(address)) {
                  onChange.accept(device);
                }
              });
    }
  }

  /** A switch has refused its newest rules. For a while it gets fewer, in case it is full. */
  void shrink(DeviceId device) {
    Table table = tables.get(device);
    if (table == null || table.addresses.isEmpty()) {
      return;
    }
    if (table.room == MOST_AT_SWITCH) {
      services.thread().after(SHRUNK_FOR, () -> table.room = MOST_AT_SWITCH);
    }
    table.room = table.addresses.size() - 1;
    table.trim();
    onChange.accept(device);
  }

  void forget(DeviceId device) {
    tables.remove(device);
  }

  private Table table(DeviceId device) {
    return tables.computeIfAbsent(device, first -> new Table());
  }

  private boolean isKnown(MacAddress address) {
    return services.hosts().getHost(address).isPresent();
  }
}
