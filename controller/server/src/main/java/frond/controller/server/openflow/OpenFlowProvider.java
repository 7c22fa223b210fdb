package frond.controller.server.openflow;

import frond.controller.api.Log;
import frond.controller.api.Services;
import frond.controller.core.Core;
import frond.openflow.net.DeviceId;
import frond.openflow.wire.EventLoops;
import io.netty.bootstrap.ServerBootstrap;
import io.netty.channel.AdaptiveRecvByteBufAllocator;
import io.netty.channel.ChannelFuture;
import io.netty.channel.ChannelInitializer;
import io.netty.channel.ChannelOption;
import io.netty.channel.EventLoopGroup;
import io.netty.channel.socket.SocketChannel;
import io.netty.channel.socket.nio.NioServerSocketChannel;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.TimeUnit;

/**
 * The services on top of an OpenFlow 1.3 server.
 *
 * <p>Netty's one event loop is also the controller's thread. So a message is dealt with before the
 * next is read, no queue can grow behind a flood, and each connection gets its turn.
 */
public final class OpenFlowProvider implements AutoCloseable {
  /** How long a peer may take over its handshake, or stay silent; twice this for a request. */
  public static final Duration IDLE_TIMEOUT = Duration.ofSeconds(15);

  private static final int MAX_CONNECTIONS = 16_384;

  private final EventLoopGroup loop = EventLoops.single("frond-controller");
  private final Set<SwitchConnection> connections = new HashSet<>();
  private final Map<DeviceId, SwitchConnection> switches = new HashMap<>();
  private final Core core;
  private final LinkDiscovery discovery;
  private final int idleSeconds;

  /** Makes the services, so that applications can start before any switch connects. */
  public OpenFlowProvider(Log log, Duration idleTimeout) {
    idleSeconds = (int) idleTimeout.toSeconds();
    core = new Core(loop.next(), log);
    discovery = core.services().call(() -> new LinkDiscovery(core)).join();
    core.services()
        .thread()
        .every(Duration.ofSeconds(1), () -> List.copyOf(connections).forEach(c -> c.tick()));
  }

  public Services services() {
    return core.services();
  }

  /** Starts to accept switches, and returns the address, with its port if any free one would do. */
  public InetSocketAddress listen(InetSocketAddress address) throws IOException {
    MessageDecoder.loadLibrary();
    ChannelFuture bound =
        new ServerBootstrap()
            .group(loop)
            .channel(NioServerSocketChannel.class)
            .childOption(ChannelOption.TCP_NODELAY, true)
            .childOption(ChannelOption.WRITE_BUFFER_WATER_MARK, EventLoops.BACKLOG)
            .childHandler(
                new ChannelInitializer<SocketChannel>() {
                  @Override
                  protected void initChannel(SocketChannel channel) {
                    accept(channel);
                  }
                })
            .bind(address)
            .awaitUninterruptibly();
    if (!bound.isSuccess()) {
      throw new IOException(bound.cause().getMessage(), bound.cause());
    }
    return (InetSocketAddress) bound.channel().localAddress();
  }

  @SuppressWarnings("FutureReturnValueIgnored") // nothing waits for a refused connection to close
  private void accept(SocketChannel channel) {
    if (connections.size() >= MAX_CONNECTIONS) {
      services().log().warn("refused a connection: " + MAX_CONNECTIONS + " are open");
      channel.close();
      return;
    }
    SwitchConnection connection =
        new SwitchConnection(channel, core, discovery, switches, idleSeconds);
    connections.add(connection);
    channel.closeFuture().addListener(closed -> connections.remove(connection));
    channel
        .config()
        .setRecvByteBufAllocator(new AdaptiveRecvByteBufAllocator().maxMessagesPerRead(1));
    channel.pipeline().addLast(new MessageDecoder(), connection);
  }

  /** Closes every connection and leaves the switches' rules as they are. */
  @Override
  public void close() {
    loop.shutdownGracefully(0, 2, TimeUnit.SECONDS).awaitUninterruptibly();
  }
}
