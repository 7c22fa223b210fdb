package frond.openflow.emulated;

import frond.openflow.emulated.datapath.Datapath;
import frond.openflow.emulated.datapath.Session;
import frond.openflow.emulated.datapath.Session.ControlChannel;
import frond.openflow.wire.Messages;
import io.netty.buffer.ByteBuf;
import io.netty.channel.Channel;
import io.netty.channel.ChannelHandlerContext;
import io.netty.handler.codec.ByteToMessageDecoder;
import io.netty.handler.flush.FlushConsolidationHandler;
import io.netty.util.AttributeKey;
import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Cuts one socket's bytes into messages for its switch. */
@SuppressWarnings("FutureReturnValueIgnored") // channelInactive follows up a failed write
final class Connection extends ByteToMessageDecoder {
  /** Set once the switch itself has given the connection up. */
  static final AttributeKey<Boolean> ABANDONED = AttributeKey.valueOf("abandoned");

  private static final int WRITES_FOR_EACH_FLUSH = 256;

  private final Datapath datapath;
  private final ControlPlane plane;
  private @Nullable Session session;

  Connection(Datapath datapath, ControlPlane plane) {
    this.datapath = datapath;
    this.plane = plane;
  }

  private final class Outgoing implements ControlChannel {
    private final Channel channel;

    Outgoing(Channel channel) {
      this.channel = channel;
    }

    @Override
    public void send(ByteBuf message) {
      channel.writeAndFlush(message);
    }

    @Override
    public boolean hasRoom() {
      return channel.isWritable();
    }

    @Override
    public void fail(String offence) {
      channel.attr(ABANDONED).set(true);
      channel.close();
      plane.fail(plane.error(offence));
    }
  }

  @Override
  public void channelActive(ChannelHandlerContext context) {
    context.pipeline().addFirst(new FlushConsolidationHandler(WRITES_FOR_EACH_FLUSH, true));
    synchronized (plane) {
      session = datapath.connect(new Outgoing(context.channel()));
    }
  }

  @Override
  protected void decode(ChannelHandlerContext context, ByteBuf in, List<Object> out) {
    if (!in.isReadable(Messages.HEADER)) {
      return;
    }
    ByteBuf header = in.slice(in.readerIndex(), Messages.HEADER);
    synchronized (plane) {
      if (session == null || context.channel().hasAttr(ABANDONED) || !session.admits(header)) {
        in.skipBytes(in.readableBytes());
      } else if (in.isReadable(Messages.length(header))) {
        session.receive(in.readSlice(Messages.length(header)));
      }
    }
  }

  /** Does not ask for more, as the decoder would, while the controller is behind with reading. */
  @Override
  public void channelReadComplete(ChannelHandlerContext context) {
    discardSomeReadBytes();
    plane.heard();
  }

  @Override
  public void channelWritabilityChanged(ChannelHandlerContext context) {
    context.channel().config().setAutoRead(context.channel().isWritable());
  }

  @Override
  public void channelInactive(ChannelHandlerContext context) throws Exception {
    super.channelInactive(context);
    synchronized (plane) {
      if (!context.channel().hasAttr(ABANDONED)) {
        String when = datapath.isKnown() ? "" : " during the OpenFlow handshake";
        plane.fail(plane.error("closed the connection of switch " + datapath.name() + when));
      }
    }
  }

  @Override
  public void exceptionCaught(ChannelHandlerContext context, Throwable cause) {
    if (!(cause instanceof IOException)) {
      plane.fail(new IllegalStateException("switch " + datapath.name() + " broke", cause));
    }
    context.close();
  }
}
