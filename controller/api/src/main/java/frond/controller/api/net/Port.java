package frond.controller.api.net;

import frond.openflow.net.MacAddress;
import frond.openflow.net.PortNumber;

/**
 * A port of a switch, or the switch's own, {@link PortNumber#LOCAL}.
 *
 * @param enabled whether it is up and has a carrier
 */
public record Port(
    PortNumber number, String name, MacAddress mac, boolean enabled, long megabitsPerSecond) {}
