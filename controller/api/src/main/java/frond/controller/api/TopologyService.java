package frond.controller.api;

import frond.openflow.net.DeviceId;
import frond.openflow.net.NetworkGraph;
import frond.openflow.net.PortNumber;
import java.util.List;

/** The switches and links as a whole. Changes that come together are told as one. */
public interface TopologyService extends EventSource<TopologyService.Event> {
  /** The topology has changed. */
  record Event() {}

  NetworkGraph currentTopology();

  /** The ports that are up and lead to no other switch: where hosts may be. */
  List<PortNumber> getEdgePorts(DeviceId device);
}
