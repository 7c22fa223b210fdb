package net.floodlightcontroller.core;

import com.google.common.util.concurrent.ListenableFuture;
import java.util.Collection;
import java.util.List;
import org.jspecify.annotations.NullMarked;
import org.projectfloodlight.openflow.protocol.OFFactory;
import org.projectfloodlight.openflow.protocol.OFMessage;
import org.projectfloodlight.openflow.protocol.OFPortDesc;
import org.projectfloodlight.openflow.protocol.OFRequest;
import org.projectfloodlight.openflow.protocol.OFStatsReply;
import org.projectfloodlight.openflow.protocol.OFStatsRequest;
import org.projectfloodlight.openflow.types.DatapathId;

/** A connected switch. */
@NullMarked
public interface IOFSwitch {
  DatapathId getId();

  OFFactory getOFFactory();

  SwitchDescription getSwitchDescription();

  Collection<OFPortDesc> getPorts();

  boolean write(OFMessage message);

  <R extends OFMessage> ListenableFuture<R> writeRequest(OFRequest<R> request);

  <R extends OFStatsReply> ListenableFuture<List<R>> writeStatsRequest(OFStatsRequest<R> request);
}
