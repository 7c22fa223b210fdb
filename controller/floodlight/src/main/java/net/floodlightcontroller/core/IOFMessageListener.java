package net.floodlightcontroller.core;

import org.jspecify.annotations.NullMarked;
import org.projectfloodlight.openflow.protocol.OFMessage;
import org.projectfloodlight.openflow.protocol.OFType;

/** Hears the messages that switches send. */
@NullMarked
public interface IOFMessageListener extends IListener<OFType> {
  Command receive(IOFSwitch from, OFMessage message, FloodlightContext context);
}
