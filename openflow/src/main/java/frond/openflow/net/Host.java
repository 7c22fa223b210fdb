package frond.openflow.net;

import java.util.List;

/** An end station: where it is plugged in, and the addresses that it has claimed, oldest first. */
public record Host(MacAddress mac, ConnectPoint location, List<IpAddress> addresses) {
  public Host {
    addresses = List.copyOf(addresses);
  }
}
