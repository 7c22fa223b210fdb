package net.floodlightcontroller.linkdiscovery;

import org.jspecify.annotations.NullMarked;
import org.projectfloodlight.openflow.types.DatapathId;
import org.projectfloodlight.openflow.types.OFPort;

/** One direction of a link. */
@NullMarked
public class Link {
  public native DatapathId getSrc();

  public native OFPort getSrcPort();

  public native DatapathId getDst();

  public native OFPort getDstPort();
}
