package net.floodlightcontroller.core;

import net.floodlightcontroller.core.module.IFloodlightService;
import org.jspecify.annotations.NullMarked;
import org.projectfloodlight.openflow.protocol.OFType;

/** Hands out the switches' messages. */
@NullMarked
public interface IFloodlightProviderService extends IFloodlightService {
  void addOFMessageListener(OFType type, IOFMessageListener listener);
}
