package frond.emulator.engine;

import frond.emulator.engine.Packet.Sender;
import frond.emulator.hardware.Dimensions;
import frond.emulator.hardware.FlowControl;
import frond.emulator.hardware.Hardware.Arbitration;
import frond.emulator.hardware.Time;
import frond.plan.ClassRule;
import frond.plan.Forwarder;
import frond.plan.request.BufferModel;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Stores and forwards packets. A packet keeps its buffer until its last bit has left, and is sent
 * only when flow control lets it into the next. One hop is one event, or three where the link has a
 * delay, and allocates nothing. For one thread; time passes only in {@link #advance}.
 */
public final class Engine {
  private static final int MOST_REFUSALS_UNINDEXED = 16;

  final Fabric fabric;
  final FlowController flowControl;

  private final EventQueue events = new EventQueue();
  private final Packets packets = new Packets();
  private final List<Runnable> timers = new ArrayList<>();
  private final Listener listener;
  private final boolean queuesByPort;
  private final int hopLimit; // a packet that has made so many has been to some node twice
  private final double[] heldTime; // by lane
  private final int[] peakHeld; // by lane
  private final @Nullable Prefetcher prefetcher;
  private Forwarding forwarding;
  private @Nullable List<Packet> held; // at their sources, while older packets drain

  /**
   * An empty network at time 0.
   *
   * @param classes says how many classes there are and whether a packet may take a lower one; which
   *     lane a packet has is up to {@code forwarding}
   */
  public Engine(
      Dimensions dimensions,
      BufferModel buffers,
      ClassRule classes,
      Forwarding forwarding,
      Listener listener) {
    this.forwarding = forwarding;
    this.listener = listener;
    fabric = new Fabric(dimensions, buffers, classes);
    prefetcher = Prefetcher.paysOn(fabric) ? new Prefetcher(events.sends, fabric) : null;
    queuesByPort = dimensions.hardware().arbitration() == Arbitration.ROUND_ROBIN;
    hopLimit = fabric.topology.nodeCount();
    heldTime = new double[classes.count()];
    peakHeld = new int[classes.count()];
    FlowControl control = dimensions.hardware().flowControl();
    if (control instanceof FlowControl.Pfc pfc) {
      flowControl = new PfcController(pfc, events, listener);
    } else {
      flowControl =
          control instanceof FlowControl.Lossy
              ? new LossyController(fabric)
              : new CreditController(events);
    }
    forwarding.attach(this);
  }

  public long now() {
    return events.now();
  }

  /** When something next happens, or {@link Time#NEVER}. */
  public long nextEventTime() {
    return events.nextTime();
  }

  public Packets packets() {
    return packets;
  }

  public Usage usage() {
    return new Usage(now(), fabric, packets, heldTime, peakHeld);
  }

  /** Looks for a deadlock, in time linear in the channels and the blocked packets. */
  public Optional<Knot> knot() {
    return new DeadlockAnalysis(this, DeadlockAnalysis.blockedQueues(this)).knot();
  }

  /** Registers an action, and returns the number by which {@link #setTimer} runs it. */
  public int newTimer(Runnable action) {
    timers.add(action);
    return timers.size() - 1;
  }

  /** Runs a timer's action once at this time, or at once if the time has passed. */
  public void setTimer(int timer, long time) {
    events.addTimer(timer, time);
  }

  /** Runs up to {@code mostEvents} events that are due by {@code until}; true if it ran so many. */
  public boolean advance(long until, int mostEvents) {
    long limit = Math.min(until, Time.LIMIT);
    for (int count = 0; count < mostEvents; count++) {
      if (prefetcher != null && count % Prefetcher.EVENTS == 0) {
        prefetcher.fetch();
      }
      long event = events.take(limit);
      if (event == EventQueue.NONE) {
        return false;
      }
      dispatch(event);
    }
    return true;
  }

  private void dispatch(long event) {
    int kind = EventQueue.kind(event);
    if (kind == EventQueue.TIMER) {
      timers.get(EventQueue.subject(event)).run();
      return;
    }
    Channel channel = fabric.channels[EventQueue.subject(event)];
    if (kind == EventQueue.SENT) {
      finishSending(channel);
    } else if (kind == EventQueue.ARRIVED) {
      arrive(channel, channel.takeOffWire());
    } else {
      flowControl.signalled(channel, EventQueue.lane(event));
      wake(channel.pool, EventQueue.lane(event));
    }
  }

  /**
   * Adds a packet at a node. It waits there outside all buffers, so it is for the sender to bound
   * how many do.
   */
  public void inject(int node, int destination, int bytes, long offeredAt, Sender sender) {
    Packet packet = packets.issue();
    packet.source = node;
    packet.destination = destination;
    packet.bytes = bytes;
    packet.offeredAt = offeredAt;
    packet.injectedAt = now();
    packet.sender = sender;
    packet.flow = Spreader.flowKey(node, destination, sender.flowId());
    admit(packet);
    listener.injected(now(), packet);
    if (held == null) {
      enter(packet);
    } else {
      held.add(packet);
    }
  }

  private void admit(Packet packet) {
    packet.forwarding = forwarding;
    packet.setNext(0, 0);
    forwarding.admit(packet);
  }

  private void enter(Packet packet) {
    Channel entry = fabric.entry(packet.source);
    if (entry == null) {
      routeAtSource(packet, packet.source);
    } else {
      offer(entry, packet, Forwarder.SOURCE);
    }
  }

  private void routeAtSource(Packet packet, int node) {
    int tag = packet.tag;
    int port = packet.forwarding.portOut(node, Forwarder.SOURCE, packet);
    if (port == Forwarding.DELIVER) {
      deliver(packet, node);
    } else if (port < 0) {
      drop(packet, node, DropCause.NO_ROUTE);
    } else {
      forward(packet, fabric.out(node, port), Forwarder.SOURCE, tag);
    }
  }

  private void route(Packet packet, Channel in) {
    int tag = packet.tag;
    int port = packet.forwarding.portOut(in.head, in.portIn, packet);
    if (port == Forwarding.DELIVER) {
      deliver(packet, in.head);
    } else if (in.endsAtHost) {
      drop(packet, in.head, DropCause.WRONG_HOST);
    } else if (port < 0) {
      drop(packet, in.head, DropCause.NO_ROUTE);
    } else if (packet.hops >= hopLimit && hasLooped(packet)) {
      drop(packet, in.head, DropCause.LOOP);
    } else {
      forward(packet, fabric.after(in, port), in.portIn, tag);
    }
  }

  /** A backup goes down a tree and up again, and so adds at most twice the limit. */
  private boolean hasLooped(Packet packet) {
    return packet.hops >= 3 * hopLimit || !packet.forwarding.isDiverted(packet);
  }

  private void forward(Packet packet, Channel first, int portIn, int tagIn) {
    Channel out = first;
    if (first.outage != null) {
      int port =
          packet.forwarding.portRound(
              first.tail, portIn, tagIn, packet, id -> fabric.channels[id].outage != null);
      if (port < 0) {
        drop(packet, first.tail, first.outage);
        return;
      }
      out = fabric.out(first.tail, port);
    }
    if (packet.buffer != null) {
      flowControl.filled(packet.buffer);
    }
    offer(out, packet, portIn);
  }

  /** An idle channel has no waiting packet that it could send, so a new one may go first. */
  private void offer(Channel channel, Packet packet, int portIn) {
    if (channel.sending == null) {
      if (tryToSend(channel, packet, fabric.lowestLane(packet.nextLane))) {
        return;
      }
      channel.pool.addBlocked(channel);
    }
    packet.queueKey = ((long) (queuesByPort ? portIn : 0) << Integer.SIZE) | packet.nextLane;
    if (channel.firstQueue == null) {
      channel.queuedSince = now();
    }
    channel.enqueue(packet);
  }

  /** Has an idle channel send from the first of its queues that flow control lets through. */
  private void serve(Channel channel) {
    if (channel.refused != null) {
      serveIndexed(channel, channel.refused);
      return;
    }
    int refusals = 0;
    int lowestUntried = 0; // of a structured pool's lanes; those below it are full
    Packet before = null;
    for (Packet queue = channel.firstQueue; queue != null; queue = queue.nextQueue) {
      if (tryToSend(channel, queue, Math.max(lowestUntried, fabric.lowestLane(queue.nextLane)))) {
        channel.dequeue(before, queue);
        noteIfDrained(channel);
        return;
      }
      if (fabric.allowsLowerLanes) {
        lowestUntried = Math.max(lowestUntried, queue.nextLane + 1);
      } else if (++refusals == MOST_REFUSALS_UNINDEXED && fabric.model == BufferModel.NODE) {
        channel.indexRefusedQueues();
      }
      before = queue;
    }
    if (before != null) {
      channel.pool.addBlocked(channel);
    }
  }

  private void serveIndexed(Channel channel, RefusedQueues refused) {
    if (refused.serve(queue -> tryToSend(channel, queue, queue.nextLane))) {
      noteIfDrained(channel);
    } else if (channel.firstQueue != null) {
      channel.pool.addBlocked(channel);
    }
  }

  private void noteIfDrained(Channel channel) {
    if (channel.firstQueue == null) {
      channel.longestQueued = Math.max(channel.longestQueued, now() - channel.queuedSince);
    }
  }

  /** Takes the highest lane that it can, which leaves the lower ones to younger packets. */
  private boolean tryToSend(Channel channel, Packet packet, int lowestLane) {
    int lane = packet.nextLane;
    while (lane >= lowestLane && !flowControl.tryEnter(channel, lane)) {
      lane--;
    }
    if (lane < lowestLane) {
      return false;
    }
    long duration = channel.timeToSend(packet.bytes);
    packet.lane = lane;
    packet.travelTime += duration + channel.delay;
    channel.sending = packet;
    channel.busyTime += duration;
    channel.busyUntil = now() + duration;
    events.addSent(channel, channel.busyUntil);
    if (!channel.isEntry()) {
      listener.sending(now(), packet, channel.id, channel.busyUntil + channel.delay);
    }
    return true;
  }

  /** The channel counts as busy throughout, so that no packet set off by this jumps its queues. */
  private void finishSending(Channel channel) {
    Packet packet = channel.sending;
    if (packet == null) {
      throw new IllegalStateException("an idle channel has finished sending");
    }
    channel.packetsSent++;
    vacate(packet);
    packet.cameBy = channel;
    if (channel.delay == 0) {
      arrive(channel, packet);
    } else {
      channel.putOnWire(packet);
      events.addArrival(channel);
    }
    channel.sending = null;
    serve(channel);
  }

  private void arrive(Channel channel, Packet packet) {
    if (packet.lostTo != null) {
      if (flowControl.forfeited(channel, packet.lane)) {
        wake(channel.pool, packet.lane);
      }
      drop(packet, channel.head, packet.lostTo);
      return;
    }
    packet.hops += channel.isEntry() ? 0 : 1;
    LaneBuffer buffer = flowControl.bufferFor(channel, packet);
    if (buffer == null) {
      drop(packet, channel.head, flowControl.overflow());
      return;
    }
    packet.buffer = buffer;
    packet.arrivedAt = now();
    buffer.changedAt = now();
    if (++buffer.held > peakHeld[buffer.lane]) {
      peakHeld[buffer.lane] = buffer.held;
    }
    listener.stored(now(), packet, buffer.held);
    route(packet, channel);
  }

  /** Frees what the packet holds: a buffer, its place at the source, or on a wire nothing. */
  private void vacate(Packet packet) {
    LaneBuffer buffer = packet.buffer;
    if (packet.cameBy == null) {
      packet.sender.departed();
    } else if (buffer != null) {
      buffer.held--;
      buffer.changedAt = now();
      heldTime[buffer.lane] += (double) (now() - packet.arrivedAt);
      listener.released(now(), packet, buffer.held);
      packet.buffer = null;
      if (flowControl.emptied(buffer, packet.cameBy)) {
        wake(buffer.pool, buffer.lane);
      }
      buffer.releaseIfIdle();
    }
  }

  /** Lets the channels that a pool has kept idle try again, the longest waiting first. */
  private void wake(Pool pool, int lane) {
    pool.opened(lane);
    Channel channel = pool.takeBlocked();
    while (channel != null) {
      Channel next = channel.nextBlocked;
      channel.listedAsBlocked = false;
      if (channel.sending == null) {
        serve(channel);
      }
      channel = next;
    }
  }

  private void deliver(Packet packet, int node) {
    vacate(packet);
    packets.countDelivered(packet);
    listener.delivered(now(), packet, node);
    packet.sender.delivered(packet, node);
    retire(packet);
  }

  private void drop(Packet packet, int node, DropCause cause) {
    vacate(packet);
    packets.countDropped(cause);
    listener.dropped(now(), packet, node, cause);
    packet.sender.dropped(packet, cause);
    retire(packet);
  }

  /** Drops packets that have been withdrawn from their queues. */
  void dropAll(List<Packet> packets, DropCause cause) {
    packets.forEach(packet -> drop(packet, packet.node(), cause));
  }

  /** Drops the waiting packets that are in a forwarding loop, and returns how many. */
  public int dropLoopingPackets() {
    List<Packet> packets = new ArrayList<>();
    for (Channel channel : fabric.channels) {
      packets.addAll(
          channel.withdraw(
              packet -> packet.forwarding.loops(packet, channel.head, channel.portIn)));
    }
    dropAll(packets, DropCause.LOOP);
    return packets.size();
  }

  /**
   * Takes a channel down: all that is on it, or waits for it is lost, and so is all that later
   * finds no way round.
   */
  public void fail(int channelId, DropCause cause) {
    Channel channel = fabric.channels[channelId];
    if (fabric.topology.carries(channelId)) {
      channel.outage = cause;
      channel.loseInTransit(cause);
      dropAll(channel.withdraw(packet -> true), cause);
    }
  }

  public void repair(int channelId) {
    if (fabric.topology.carries(channelId)) {
      fabric.channels[channelId].outage = null;
    }
  }

  /**
   * New packets go by other tables. A packet keeps to one set, as under a two-phase update.
   *
   * @param afterDraining whether they wait at their sources until all older packets have left
   */
  public void reroute(Forwarding newForwarding, boolean afterDraining) {
    forwarding = newForwarding;
    forwarding.attach(this);
    if (held != null) {
      held.forEach(this::admit);
    } else if (afterDraining && packets.inFlight() > 0) {
      held = new ArrayList<>();
    }
  }

  private void retire(Packet packet) {
    packets.takeBack(packet);
    if (held != null && held.size() == packets.inFlight()) {
      setTimer(newTimer(this::letHeldPacketsIn), now());
    }
  }

  private void letHeldPacketsIn() {
    List<Packet> waiting = Objects.requireNonNullElse(held, List.of());
    held = null;
    waiting.forEach(this::enter);
  }
}
