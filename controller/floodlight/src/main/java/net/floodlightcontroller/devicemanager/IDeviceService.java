package net.floodlightcontroller.devicemanager;

import net.floodlightcontroller.core.module.IFloodlightService;
import org.jspecify.annotations.NullMarked;

/** The hosts. */
@NullMarked
public interface IDeviceService extends IFloodlightService {
  void addListener(IDeviceListener listener);
}
