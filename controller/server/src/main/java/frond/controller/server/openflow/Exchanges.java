package frond.controller.server.openflow;

import frond.controller.api.SwitchException;
import frond.controller.core.wire.OpenFlowDatapath.MessageChannel;
import io.netty.buffer.ByteBuf;
import io.netty.channel.Channel;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;
import org.projectfloodlight.openflow.protocol.OFMessage;
import org.projectfloodlight.openflow.protocol.OFStatsReply;
import org.projectfloodlight.openflow.protocol.OFStatsReplyFlags;

/**
 * Sends on one connection, and pairs replies and errors with what drew them. The transaction id
 * holds the exchange's number, and in its lowest bit whether the message is the closing request.
 */
@SuppressWarnings("FutureReturnValueIgnored") // a void promise reports to the pipeline instead
final class Exchanges implements MessageChannel {
  private static final int MAX_REPLY_BYTES = 8 << 20;
  private static final int MAX_OPEN = 256;

  private static final class Exchange {
    final CompletableFuture<List<OFMessage>> done = new CompletableFuture<>();
    final List<OFMessage> replies = new ArrayList<>();
    long replyBytes;
    int ageSeconds;
    @Nullable String refusal;
  }

  private final Channel channel;
  private final Map<Integer, Exchange> open = new HashMap<>();
  private int lastNumber;

  Exchanges(Channel channel) {
    this.channel = channel;
  }

  @Override
  public void post(OFMessage message) {
    if (channel.isWritable()) {
      ByteBuf out = channel.alloc().buffer();
      message.writeTo(out);
      channel.writeAndFlush(out, channel.voidPromise());
    }
  }

  @Override
  public CompletableFuture<List<OFMessage>> exchange(List<OFMessage> messages) {
    if (!channel.isActive() || open.size() >= MAX_OPEN) {
      String why = channel.isActive() ? "it is behind with its answers" : "it has disconnected";
      return CompletableFuture.failedFuture(new SwitchException(why));
    }
    // The top bit keeps these ids apart from those that OpenFlowJ gives to posted messages.
    int number = (++lastNumber << 1) | Integer.MIN_VALUE;
    Exchange exchange = new Exchange();
    open.put(number, exchange);
    ByteBuf out = channel.alloc().buffer();
    for (int at = 0; at < messages.size(); at++) {
      int start = out.writerIndex();
      messages.get(at).writeTo(out);
      out.setInt(start + 4, at == messages.size() - 1 ? number | 1 : number);
    }
    channel.writeAndFlush(out, channel.voidPromise());
    return exchange.done;
  }

  /** Takes a reply. One that is too long is read to its end, but not kept. */
  void accept(OFMessage message, int bytes) {
    int number = (int) message.getXid() & ~1;
    Exchange exchange = open.get(number);
    if (exchange == null || (message.getXid() & 1) == 0) {
      return;
    }
    exchange.replies.add(message);
    exchange.replyBytes += bytes;
    if (exchange.replyBytes > MAX_REPLY_BYTES) {
      exchange.replies.clear();
      exchange.refusal = REPLY_TOO_LONG;
    }
    if (!(message instanceof OFStatsReply part
        && part.getFlags().contains(OFStatsReplyFlags.REPLY_MORE))) {
      open.remove(number);
      finish(exchange);
    }
  }

  /** Takes an error; false if no open exchange drew it. */
  boolean refuse(int xid, String error) {
    Exchange exchange = open.get(xid & ~1);
    if (exchange == null) {
      return false;
    }
    if (exchange.refusal == null) {
      exchange.refusal = "the switch answered " + error;
    }
    if ((xid & 1) != 0) {
      open.remove(xid & ~1);
      finish(exchange);
    }
    return true;
  }

  private static void finish(Exchange exchange) {
    if (exchange.refusal == null) {
      exchange.done.complete(exchange.replies);
    } else {
      exchange.done.completeExceptionally(new SwitchException(exchange.refusal));
    }
  }

  /** Counts a second, and returns the age of the oldest open exchange. */
  int tick() {
    int oldest = 0;
    for (Exchange exchange : open.values()) {
      oldest = Math.max(oldest, ++exchange.ageSeconds);
    }
    return oldest;
  }

  void failAll() {
    List<Exchange> abandoned = List.copyOf(open.values());
    open.clear();
    abandoned.forEach(
        e -> e.done.completeExceptionally(new SwitchException("it has disconnected")));
  }
}
