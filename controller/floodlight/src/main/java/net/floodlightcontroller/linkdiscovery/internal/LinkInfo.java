package net.floodlightcontroller.linkdiscovery.internal;

import java.util.Date;
import org.jspecify.annotations.NullMarked;
import org.jspecify.annotations.Nullable;

/** How a link was found. */
@NullMarked
public class LinkInfo {
  /** Null unless LLDP crossed it, which shows that no other switch lies between. */
  public native @Nullable Date getUnicastValidTime();
}
