package net.floodlightcontroller.linkdiscovery;

import java.util.List;
import org.jspecify.annotations.NullMarked;

/** Hears that links have changed. */
@NullMarked
public interface ILinkDiscoveryListener {
  void linkDiscoveryUpdate(List<?> updates);
}
