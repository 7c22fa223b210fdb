package frond.controller.server.json;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import frond.controller.api.net.Device;
import frond.controller.api.net.Port;
import frond.controller.api.net.PortStatistics;
import frond.openflow.net.ConnectPoint;
import frond.openflow.net.DeviceId;
import frond.openflow.net.DeviceLink;
import frond.openflow.net.Host;
import java.util.Locale;

/** Switches, ports, links and hosts, with ONOS's field names. */
public final class NetworkJson {
  private NetworkJson() {}

  public static ObjectNode device(Device device) {
    ObjectNode json =
        Json.object()
            .put("id", device.id().toString())
            .put("type", "SWITCH")
            .put("available", true)
            .put("role", "MASTER")
            .put("mfr", device.manufacturer())
            .put("hw", device.hardware())
            .put("sw", device.software())
            .put("serial", device.serial())
            .put("driver", "default")
            .put("chassisId", Long.toHexString(device.id().value()))
            .put("lastUpdate", Long.toString(device.connected().toEpochMilli()));
    json.putObject("annotations").put("protocol", "OF_13");
    return json;
  }

  public static ObjectNode port(DeviceId device, Port port) {
    ObjectNode json =
        Json.object()
            .put("element", device.toString())
            .put("port", port.number().toString())
            .put("isEnabled", port.enabled())
            .put("type", "copper")
            .put("portSpeed", port.megabitsPerSecond());
    json.putObject("annotations")
        .put("portName", port.name())
        .put("portMac", port.mac().toString());
    return json;
  }

  public static ObjectNode statistics(PortStatistics port) {
    return Json.object()
        .put("port", port.port().value())
        .put("packetsReceived", port.packetsReceived())
        .put("packetsSent", port.packetsSent())
        .put("bytesReceived", port.bytesReceived())
        .put("bytesSent", port.bytesSent())
        .put("packetsRxDropped", port.packetsRxDropped())
        .put("packetsTxDropped", port.packetsTxDropped())
        .put("packetsRxErrors", port.packetsRxErrors())
        .put("packetsTxErrors", port.packetsTxErrors())
        // Rounded, or a delta over a hair less than 5 s would give a rate that is a quarter too
        // high.
        .put("durationSec", Math.round(port.duration().toMillis() / 1000.0));
  }

  public static ObjectNode link(DeviceLink link) {
    ObjectNode json = Json.object();
    json.set("src", end(link.src(), "device"));
    json.set("dst", end(link.dst(), "device"));
    return json.put("type", "DIRECT").put("state", "ACTIVE");
  }

  public static ObjectNode host(Host host) {
    String mac = host.mac().toString().toUpperCase(Locale.ROOT);
    ObjectNode json =
        Json.object()
            .put("id", mac + "/None")
            .put("mac", mac)
            .put("vlan", "None")
            .put("configured", false);
    ArrayNode addresses = json.putArray("ipAddresses");
    host.addresses().forEach(address -> addresses.add(address.toString()));
    json.putArray("locations").add(end(host.location(), "elementId"));
    return json;
  }

  private static ObjectNode end(ConnectPoint point, String deviceField) {
    return Json.object()
        .put(deviceField, point.device().toString())
        .put("port", point.port().toString());
  }
}
