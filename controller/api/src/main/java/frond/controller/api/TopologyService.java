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

  /**
   * Where hosts may be: the ports that lead to no other switch and close no loop. Those that report
   * themselves down count, as an internal port in another namespace does so and still forwards.
   */
  List<PortNumber> getEdgePorts(DeviceId device);
}
