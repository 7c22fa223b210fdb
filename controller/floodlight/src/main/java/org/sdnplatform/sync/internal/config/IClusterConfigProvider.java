package org.sdnplatform.sync.internal.config;

import net.floodlightcontroller.core.module.FloodlightModuleContext;
import org.jspecify.annotations.NullMarked;
import org.sdnplatform.sync.internal.SyncManager;

/** Says what the cluster is. */
@NullMarked
public interface IClusterConfigProvider {
  void init(SyncManager manager, FloodlightModuleContext context);

  ClusterConfig getConfig();
}
