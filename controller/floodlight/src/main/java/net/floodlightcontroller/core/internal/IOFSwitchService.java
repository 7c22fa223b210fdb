package net.floodlightcontroller.core.internal;

import net.floodlightcontroller.core.IOFSwitch;
import net.floodlightcontroller.core.IOFSwitchListener;
import net.floodlightcontroller.core.module.IFloodlightService;
import org.jspecify.annotations.NullMarked;
import org.jspecify.annotations.Nullable;
import org.projectfloodlight.openflow.types.DatapathId;

/** The connected switches. */
@NullMarked
public interface IOFSwitchService extends IFloodlightService {
  @Nullable IOFSwitch getActiveSwitch(DatapathId id);

  void addOFSwitchListener(IOFSwitchListener listener);
}
