package frond.controller.app.hosts;

import frond.controller.api.HostService;
import frond.controller.app.rules.WireAddress;
import frond.openflow.net.MacAddress;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;

/**
 * A number for each host, which it keeps while it is away. Where it can, it is the end of the
 * host's own MAC, so that it comes out the same after a restart.
 */
final class HostNumbers {
  /** Past this, hosts that have left lose their numbers; there are never this many present. */
  private static final int CROWDED = 60_000;

  private final HostService hosts;
  private final Map<MacAddress, Integer> numbers = new HashMap<>();
  private final Map<Integer, MacAddress> owners = new HashMap<>();
  private int spare;

  HostNumbers(HostService hosts) {
    this.hosts = hosts;
  }

  int of(MacAddress mac) {
    Integer known = numbers.get(mac);
    return known != null ? known : assign(mac, (int) mac.value() & WireAddress.LAST_HOST);
  }

  /** Gives a host the number that it had in an earlier run, unless it has one or that is taken. */
  void restore(MacAddress mac, int number) {
    if (!numbers.containsKey(mac)) {
      assign(mac, number);
    }
  }

  private int assign(MacAddress mac, int wanted) {
    if (numbers.size() >= CROWDED) {
      numbers.keySet().removeIf(known -> hosts.getHost(known).isEmpty());
      owners.values().removeIf(known -> !numbers.containsKey(known));
    }
    int number = wanted;
    while (owners.containsKey(number)) {
      spare = (spare - 1) & WireAddress.LAST_HOST;
      number = spare;
    }
    numbers.put(mac, number);
    owners.put(number, mac);
    return number;
  }

  Optional<MacAddress> owner(int number) {
    return Optional.ofNullable(owners.get(number));
  }
}
