package frond.controller.core.wire;

import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.projectfloodlight.openflow.protocol.OFMessage;

/** An open OpenFlow 1.3 connection. Its futures complete on the controller's thread. */
public interface MessageChannel {
  /** Sends a message that needs no answer, and may be dropped if the switch is not reading. */
  void post(OFMessage message);

  /**
   * Sends the messages, of which the last is a request.
   *
   * @return all parts of its reply; fails with a {@code SwitchException} if any of the messages
   *     drew an error, or no reply comes
   */
  CompletableFuture<List<OFMessage>> exchange(List<OFMessage> messages);
}
