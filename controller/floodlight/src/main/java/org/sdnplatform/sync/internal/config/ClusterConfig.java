package org.sdnplatform.sync.internal.config;

import java.util.List;
import org.jspecify.annotations.NullMarked;
import org.jspecify.annotations.Nullable;

/** A cluster's members, and where this one listens. */
@NullMarked
public class ClusterConfig {
  public ClusterConfig(
      List<Node> nodes,
      short thisNodeId,
      String listenAddress,
      AuthScheme auth,
      @Nullable String keyStorePath,
      @Nullable String keyStorePassword) {}
}
