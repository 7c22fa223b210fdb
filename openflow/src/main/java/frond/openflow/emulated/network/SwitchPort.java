package frond.openflow.emulated.network;

import frond.openflow.emulated.datapath.Datapath;
import frond.openflow.emulated.datapath.Port;
import frond.openflow.flow.Frame;
import org.jspecify.annotations.Nullable;

/** A switch's port, and what is plugged into it: another switch or a host. */
public final class SwitchPort {
  /** The channel of a host that the topology does not have, as its switch is the endpoint. */
  public static final int NO_CHANNEL = -1;

  /** A frame as it comes in. */
  public record Arrival(SwitchPort at, Frame frame) {}

  final int id;
  @Nullable SwitchPort peer;
  @Nullable Host host;

  private final Datapath datapath;
  private final Port port;
  private final int channel;

  SwitchPort(int id, Datapath datapath, Port port, int channel) {
    this.id = id;
    this.datapath = datapath;
    this.port = port;
    this.channel = channel;
  }

  public Datapath datapath() {
    return datapath;
  }

  public Port port() {
    return port;
  }

  /** The topology's channel that leaves here, or {@link #NO_CHANNEL}. */
  public int channel() {
    return channel;
  }
}
