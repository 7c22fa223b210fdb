package net.floodlightcontroller.core;

import org.jspecify.annotations.NullMarked;
import org.projectfloodlight.openflow.protocol.OFPortDesc;
import org.projectfloodlight.openflow.types.DatapathId;

/** Hears of switches and their ports. */
@NullMarked
public interface IOFSwitchListener {
  void switchAdded(DatapathId id);

  void switchRemoved(DatapathId id);

  void switchActivated(DatapathId id);

  void switchChanged(DatapathId id);

  void switchDeactivated(DatapathId id);

  void switchPortChanged(DatapathId id, OFPortDesc port, PortChangeType type);
}
