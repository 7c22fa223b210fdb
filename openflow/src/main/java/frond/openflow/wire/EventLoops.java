package frond.openflow.wire;

import io.netty.channel.EventLoopGroup;
import io.netty.channel.MultiThreadIoEventLoopGroup;
import io.netty.channel.WriteBufferWaterMark;
import io.netty.channel.nio.NioIoHandler;
import io.netty.util.concurrent.DefaultThreadFactory;

/** Netty's threads, for either end of OpenFlow connections. */
public final class EventLoops {
  /** Past 1 MiB of unsent messages, a connection counts as full. */
  public static final WriteBufferWaterMark BACKLOG = new WriteBufferWaterMark(1 << 19, 1 << 20);

  static {
    // Netty would look for a network card to name its channels after, and warn if there is none.
    System.getProperties().putIfAbsent("io.netty.machineId", "02:00:00:00:00:00");
  }

  private EventLoops() {}

  /** One daemon thread. */
  public static EventLoopGroup single(String name) {
    return new MultiThreadIoEventLoopGroup(
        1, new DefaultThreadFactory(name, true), NioIoHandler.newFactory());
  }
}
