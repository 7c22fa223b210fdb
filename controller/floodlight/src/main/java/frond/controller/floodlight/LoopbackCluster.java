package frond.controller.floodlight;

import java.util.List;
import net.floodlightcontroller.core.module.FloodlightModuleContext;
import org.sdnplatform.sync.internal.SyncManager;
import org.sdnplatform.sync.internal.config.AuthScheme;
import org.sdnplatform.sync.internal.config.ClusterConfig;
import org.sdnplatform.sync.internal.config.IClusterConfigProvider;
import org.sdnplatform.sync.internal.config.Node;

/**
 * A cluster of one, on a free loopback port. Floodlight cannot run without its sync service, and
 * has no setting that keeps it from listening on every address.
 */
public final class LoopbackCluster implements IClusterConfigProvider {
  private static final String LOOPBACK = "127.0.0.1";
  private static final short ONLY = 1;

  @Override
  public void init(SyncManager manager, FloodlightModuleContext context) {}

  @Override
  public ClusterConfig getConfig() {
    List<Node> nodes = List.of(new Node(LOOPBACK, 0, ONLY, ONLY));
    return new ClusterConfig(nodes, ONLY, LOOPBACK, AuthScheme.NO_AUTH, null, null);
  }
}
