package frond.emulator.engine;

import frond.plan.Buffer;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A packet in the network. The engine uses the object again, so keep its values and not it. */
public final class Packet {
  long id;
  int source;
  int destination;
  long flow;
  int bytes;
  long offeredAt;
  long injectedAt;
  Sender sender = Sender.NONE;
  Forwarding forwarding = (node, portIn, packet) -> Forwarding.NO_ROUTE;
  @Nullable Object payload;

  int hops;

  long travelTime; // spent on links; the rest of its life it waited
  int label; // its destination's, under the plan that it follows
  int tag;
  int nextLane; // the one that it needs at the next node
  int lane; // the one that it is sent to, which a structured pool may lower
  @Nullable DropCause lostTo; // its link failed under it

  @Nullable LaneBuffer buffer; // the buffer that it holds; none at its source and on a wire
  @Nullable Channel cameBy;
  long arrivedAt;

  @Nullable Packet next; // in its queue, on its wire, or among the spare packets
  long queueKey;
  @Nullable Packet nextQueue; // only at the head of a queue: the head of the next queue
  Packet lastInQueue = this; // only at the head of a queue
  @Nullable QueueOccupancy occupancy; // only at the head of a long queue that has been counted

  Packet() {}

  /** Packets are numbered from 0 as they are injected. */
  public long id() {
    return id;
  }

  public int source() {
    return source;
  }

  public int destination() {
    return destination;
  }

  /** The same for all packets of one flow, and for no others. */
  public long flow() {
    return flow;
  }

  public int bytes() {
    return bytes;
  }

  /** The node that it has reached, or is on its way to once it is on a wire. */
  public int node() {
    return cameBy == null ? source : cameBy.head;
  }

  /** When its source wanted to send it. */
  public long offeredAt() {
    return offeredAt;
  }

  /** When its source had room for it. */
  public long injectedAt() {
    return injectedAt;
  }

  public int hops() {
    return hops;
  }

  /** The time that it has spent on links, being sent and on its way. */
  public long travelTime() {
    return travelTime;
  }

  /** The tag that it was given last. */
  public int tag() {
    return tag;
  }

  /** The lane that it needs at the far end of its next link, or of the one that it is on. */
  public int nextLane() {
    return nextLane;
  }

  /** The buffer that it holds. */
  public Optional<Buffer> buffer() {
    return Optional.ofNullable(buffer).map(LaneBuffer::address);
  }

  /** What the packet carries for its {@link Forwarding}, such as a frame. */
  public @Nullable Object payload() {
    return payload;
  }

  public void setPayload(Object value) {
    payload = value;
  }

  /** For a {@link Forwarding}: the tag to leave with, and the lane to take at the next node. */
  public void setNext(int newTag, int newLane) {
    tag = newTag;
    nextLane = newLane;
  }

  /** Whoever injected a packet, and is told of its fate. Each call may inject more. */
  public interface Sender {
    Sender NONE = new Sender() {};

    /** Tells the flow of the packet being injected from others of its pair, as a port would. */
    default long flowId() {
      return 0;
    }

    /** One of its packets no longer waits at the source. */
    default void departed() {}

    default void delivered(Packet packet, int node) {}

    default void dropped(Packet packet, DropCause cause) {}
  }
}
