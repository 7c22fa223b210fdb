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
    return listening((level, message) -> {}, OpenFlowProvider.PATIENCE);
  }

  static Running listening(Log log, Duration patience) throws IOException {
    OpenFlowProvider provider = new OpenFlowProvider(log, patience);
    InetSocketAddress address =
        provider.listen(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0));
    return new Running(provider.services(), address, provider);
  }
}
