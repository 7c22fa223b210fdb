package frond.controller.api.net;

import frond.openflow.net.DeviceId;
import java.time.Instant;

/** A connected switch, as it describes itself. */
public record Device(
    DeviceId id,
    String manufacturer,
    String hardware,
    String software,
    String serial,
    Instant connected) {}
