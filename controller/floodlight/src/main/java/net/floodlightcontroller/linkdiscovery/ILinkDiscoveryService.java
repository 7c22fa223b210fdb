package net.floodlightcontroller.linkdiscovery;

import java.util.Map;
import net.floodlightcontroller.core.module.IFloodlightService;
import net.floodlightcontroller.linkdiscovery.internal.LinkInfo;
import org.jspecify.annotations.NullMarked;

/** The links between switches. */
@NullMarked
public interface ILinkDiscoveryService extends IFloodlightService {
  Map<Link, LinkInfo> getLinks();

  void addListener(ILinkDiscoveryListener listener);
}
