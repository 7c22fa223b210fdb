package net.floodlightcontroller.devicemanager;

import org.jspecify.annotations.NullMarked;
import org.projectfloodlight.openflow.types.IPv4Address;
import org.projectfloodlight.openflow.types.IPv6Address;
import org.projectfloodlight.openflow.types.MacAddress;

/** A host. */
@NullMarked
public interface IDevice {
  MacAddress getMACAddress();

  IPv4Address[] getIPv4Addresses();

  IPv6Address[] getIPv6Addresses();
}
