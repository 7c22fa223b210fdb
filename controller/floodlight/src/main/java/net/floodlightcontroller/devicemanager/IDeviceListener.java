package net.floodlightcontroller.devicemanager;

import net.floodlightcontroller.core.IListener;
import org.jspecify.annotations.NullMarked;

/** Hears of hosts. */
@NullMarked
public interface IDeviceListener extends IListener<String> {
  void deviceAdded(IDevice device);

  void deviceRemoved(IDevice device);

  void deviceMoved(IDevice device);

  void deviceIPV4AddrChanged(IDevice device);

  void deviceIPV6AddrChanged(IDevice device);

  void deviceVlanChanged(IDevice device);
}
