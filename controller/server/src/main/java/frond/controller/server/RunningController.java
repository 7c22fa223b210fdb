package frond.controller.server;

import java.net.InetSocketAddress;

/** The routing application behind open ports, whichever provider it runs on. */
public interface RunningController extends AutoCloseable {
  InetSocketAddress openFlowAddress();

  InetSocketAddress restAddress();

  /** Blocks for as long as it serves. */
  void awaitEnd() throws InterruptedException;

  @Override
  void close();
}
