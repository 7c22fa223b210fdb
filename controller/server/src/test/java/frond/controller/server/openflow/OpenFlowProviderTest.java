package frond.controller.server.openflow;

import frond.controller.api.Log;
import frond.controller.server.testing.ProviderContract;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.time.Duration;

class OpenFlowProviderTest extends ProviderContract {
  @Override
  protected Running start() throws IOException {
    return listening((level, message) -> {}, OpenFlowProvider.IDLE_TIMEOUT);
  }

  static Running listening(Log log, Duration idleTimeout) throws IOException {
    OpenFlowProvider provider = new OpenFlowProvider(log, idleTimeout);
    InetSocketAddress address =
        provider.listen(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0));
    return new Running(provider.services(), address, provider);
  }
}
