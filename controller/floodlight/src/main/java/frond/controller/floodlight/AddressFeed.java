package frond.controller.floodlight;

import frond.controller.api.HostService;
import frond.controller.core.Core;
import frond.openflow.net.IpAddress;
import frond.openflow.net.MacAddress;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import net.floodlightcontroller.devicemanager.IDevice;
import net.floodlightcontroller.devicemanager.IDeviceListener;

/**
 * The addresses that Floodlight's device manager finds for hosts. Where a host is, the core learns
 * from its packets: the manager takes relayed broadcasts for moves, and forgets a host whose
 * traffic never needs the controller.
 */
final class AddressFeed implements IDeviceListener {
  private final Core core;

  AddressFeed(Core core) {
    this.core = core;
  }

  @Override
  public void deviceAdded(IDevice device) {
    MacAddress mac = new MacAddress(device.getMACAddress().getLong());
    List<IpAddress> addresses =
        Stream.concat(
                Arrays.stream(device.getIPv4Addresses()).map(ip -> IpAddress.v4(ip.getInt())),
                Arrays.stream(device.getIPv6Addresses())
                    .map(ip -> IpAddress.v6At(ByteBuffer.wrap(ip.getBytes()), 0)))
            .filter(address -> !address.isUnspecified())
            .toList();
    core.services().thread().execute(() -> add(mac, addresses));
  }

  /** The manager keeps a host's old addresses, so one that another host holds is left there. */
  private void add(MacAddress mac, List<IpAddress> addresses) {
    HostService hosts = core.services().hosts();
    List<IpAddress> free =
        addresses.stream().filter(address -> hosts.getHostsByIp(address).isEmpty()).toList();
    hosts.getHost(mac).ifPresent(host -> core.hostDetected(mac, host.location(), free));
  }

  @Override
  public void deviceIPV4AddrChanged(IDevice device) {
    deviceAdded(device);
  }

  @Override
  public void deviceIPV6AddrChanged(IDevice device) {
    deviceAdded(device);
  }

  @Override
  public void deviceRemoved(IDevice device) {}

  @Override
  public void deviceMoved(IDevice device) {}

  @Override
  public void deviceVlanChanged(IDevice device) {}

  @Override
  public String getName() {
    return "frond";
  }

  @Override
  public boolean isCallbackOrderingPrereq(String type, String name) {
    return false;
  }

  @Override
  public boolean isCallbackOrderingPostreq(String type, String name) {
    return false;
  }
}
