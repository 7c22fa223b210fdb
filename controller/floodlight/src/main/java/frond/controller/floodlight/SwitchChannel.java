package frond.controller.floodlight;

import com.google.common.util.concurrent.ListenableFuture;
import frond.controller.api.SwitchException;
import frond.controller.api.flow.ApplicationId;
import frond.controller.core.wire.OpenFlowDatapath.MessageChannel;
import frond.controller.core.wire.Reports;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Executor;
import java.util.function.Function;
import java.util.stream.Collectors;
import net.floodlightcontroller.core.IOFSwitch;
import org.projectfloodlight.openflow.protocol.OFErrorMsg;
import org.projectfloodlight.openflow.protocol.OFFlowStatsRequest;
import org.projectfloodlight.openflow.protocol.OFMessage;
import org.projectfloodlight.openflow.protocol.OFRequest;
import org.projectfloodlight.openflow.protocol.OFStatsRequest;
import org.projectfloodlight.openflow.types.U64;

/**
 * One of Floodlight's connections. Floodlight pairs a request with its reply, but not a rule with
 * the error that it drew; that is done here, by transaction id.
 */
final class SwitchChannel implements MessageChannel {
  private record Exchange(Set<Long> xids, CompletableFuture<List<OFMessage>> done) {
    void fail(String why) {
      done.completeExceptionally(new SwitchException(why));
    }
  }

  private static final String GONE = "it has disconnected";

  private final IOFSwitch connection;
  private final Executor thread;
  private final List<Exchange> open = new ArrayList<>();

  SwitchChannel(IOFSwitch connection, Executor thread) {
    this.connection = connection;
    this.thread = thread;
  }

  @Override
  public void post(OFMessage message) {
    connection.write(message);
  }

  @Override
  public CompletableFuture<List<OFMessage>> exchange(List<OFMessage> messages) {
    Set<Long> xids = messages.stream().map(OFMessage::getXid).collect(Collectors.toSet());
    Exchange exchange = new Exchange(xids, new CompletableFuture<>());
    OFMessage last = messages.get(messages.size() - 1);
    if (!messages.subList(0, messages.size() - 1).stream().allMatch(connection::write)) {
      exchange.fail(GONE);
    } else if (last instanceof OFFlowStatsRequest rules) {
      await(exchange, connection.writeStatsRequest(onlyOurs(rules)), List::copyOf);
    } else if (last instanceof OFStatsRequest<?> statistics) {
      await(exchange, connection.writeStatsRequest(statistics), List::copyOf);
    } else {
      await(exchange, connection.writeRequest((OFRequest<?>) last), List::of);
    }
    return exchange.done();
  }

  /** Floodlight drops a switch that lists a rule which it cannot parse, as another's may be. */
  private static OFFlowStatsRequest onlyOurs(OFFlowStatsRequest request) {
    return request
        .createBuilder()
        .setCookie(U64.of(ApplicationId.MARK))
        .setCookieMask(U64.of(ApplicationId.MARK_MASK))
        .build();
  }

  private <R> void await(
      Exchange exchange, ListenableFuture<R> reply, Function<R, List<OFMessage>> parts) {
    open.add(exchange);
    reply.addListener(
        () -> {
          open.remove(exchange);
          try {
            exchange.done().complete(parts.apply(reply.get()));
          } catch (ExecutionException e) {
            exchange.fail(String.valueOf(e.getMessage()));
          } catch (CancellationException | InterruptedException e) {
            exchange.fail(GONE);
          }
        },
        thread);
  }

  void refused(OFErrorMsg error) {
    List.copyOf(open).stream()
        .filter(exchange -> exchange.xids().contains(error.getXid()))
        .forEach(exchange -> exchange.fail("the switch answered " + Reports.error(error)));
  }

  void abandon() {
    List.copyOf(open).forEach(exchange -> exchange.fail(GONE));
  }
}
