package frond.cli.controller;

import frond.openflow.fabric.Layout;
import frond.openflow.net.ConnectPoint;
import frond.openflow.net.DeviceId;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** A layout as the Python scripts read it. */
record LayoutJson(int format, List<Switch> switches, List<Host> hosts, List<Link> links) {
  record Switch(String name, String node, String id) {}

  record Host(String name, String node, String ip, String mac, End at, int group) {}

  record Link(End a, End b) {}

  record End(String bridge, long port) {}

  static LayoutJson of(Layout layout) {
    Map<DeviceId, String> names = new HashMap<>();
    layout.bridges().forEach(bridge -> names.put(bridge.device(), bridge.name()));
    return new LayoutJson(
        1,
        layout.bridges().stream()
            .map(b -> new Switch(b.name(), b.node(), b.device().toString()))
            .toList(),
        layout.stations().stream()
            .map(
                station ->
                    new Host(
                        station.name(),
                        station.node(),
                        station.host().addresses().get(0).toString(),
                        station.host().mac().toString(),
                        end(station.host().location(), names),
                        station.group()))
            .toList(),
        layout.cables().stream()
            .map(l -> new Link(end(l.src(), names), end(l.dst(), names)))
            .toList());
  }

  private static End end(ConnectPoint point, Map<DeviceId, String> names) {
    return new End(Objects.requireNonNull(names.get(point.device())), point.port().value());
  }
}
