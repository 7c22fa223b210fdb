package frond.controller.api.net;

import frond.openflow.net.PortNumber;

/** A port's counters. One that the switch does not keep is -1. */
public record PortStatistics(
    PortNumber port,
    long packetsReceived,
    long packetsSent,
    long bytesReceived,
    long bytesSent,
    long packetsRxDropped,
    long packetsTxDropped) {}
