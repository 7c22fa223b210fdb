package frond.openflow.emulated.datapath;

import io.netty.buffer.ByteBuf;

/** The way from a switch to its controller. */
public interface ControlChannel {
  /** Takes over a whole message. */
  void send(ByteBuf message);

  /** False while the controller is far behind with reading. */
  boolean hasRoom();

  /** The talk cannot go on, since the controller did this. */
  void fail(String offence);
}
