package frond.controller.api.net;

/**
 * A physical port of a switch.
 *
 * @param enabled whether it is up and has a carrier
 */
public record Port(
    PortNumber number, String name, MacAddress mac, boolean enabled, long megabitsPerSecond) {}
