package frond.controller.server.openflow;

import io.netty.handler.codec.DecoderException;

/** A peer did something that ends its connection. The message completes "the peer ...". */
final class ProtocolViolation extends DecoderException {
  private static final long serialVersionUID = 1L;

  ProtocolViolation(String message) {
    super(message);
  }
}
