package frond.controller.api.packet;

import frond.openflow.flow.Frame;
import frond.openflow.net.ConnectPoint;

/** A frame that a switch sent to the controller, and the port that it came in by. */
public record InboundPacket(ConnectPoint receivedFrom, Frame frame) {}
