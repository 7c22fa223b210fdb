package frond.emulator.engine;

import frond.emulator.hardware.Arbitration;
import frond.emulator.hardware.Dimensions;
import frond.emulator.hardware.FlowControl;
import frond.emulator.hardware.Time;
import frond.plan.ClassRule;
import frond.plan.Forwarder;
import frond.plan.request.BufferModel;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Stores and forwards packets. A packet keeps its buffer until its last bit has left, and is sent
 * only when flow control lets it into the next. One hop is one event, or three where the link has a
 * delay, and allocates nothing. For one thread; time passes only in {@link #advance}.
 */
public final class Engine {
  private static final int MOST_REFUSALS_UNPARKED = 16;

  final Fabric fabric;
  final Gate gate;

  private final Agenda agenda = new Agenda();
  private final Ledger ledger = new Ledger();
  private final List<Runnable> timers = new ArrayList<>();
  private final Listener listener;
  private final boolean queuesByPort;
  private final int hopLimit; // a packet that has made so many has been to some node twice
  private final double[] heldTime; // by class
  private final int[] peakHeld; // by class
  private final @Nullable Lookahead lookahead;
  private Forwarding forwarding;

  /**
   * An empty network at time 0.
   *
   * @param classes says how many classes there are and whether a packet may take a lower one; which
   *     class a packet has is up to {@code forwarding}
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
    lookahead = Lookahead.paysOn(fabric) ? new Lookahead(agenda.sends, fabric) : null;
    queuesByPort = dimensions.hardware().arbitration() == Arbitration.ROUND_ROBIN;
    hopLimit = fabric.topology.nodeCount();
    heldTime = new double[classes.count()];
    peakHeld = new int[classes.count()];
    FlowControl control = dimensions.hardware().flowControl();
    if (control instanceof FlowControl.Pfc pfc) {
      gate = new PauseGate(pfc, agenda, listener);
    } else {
      gate = control instanceof FlowControl.Lossy ? new LossyGate(fabric) : new CreditGate(agenda);
    }
  }

  public long now() {
    return agenda.now();
  }

  /** When something next happens, or {@link Time#NEVER}. */
  public long nextEventTime() {
    return agenda.nextTime();
  }

  public Ledger ledger() {
    return ledger;
  }

  public Usage usage() {
    return new Usage(now(), fabric, ledger, heldTime, peakHeld);
  }

  /** Looks for a deadlock, in time linear in the channels and the blocked packets. */
  public Optional<Knot> knot() {
    return new Jam(this, Jam.blockedQueues(this)).knot();
  }

  /** Registers an action, and returns the number by which {@link #setTimer} runs it. */
  public int newTimer(Runnable action) {
    timers.add(action);
    return timers.size() - 1;
  }

  /** Runs a timer's action once at this time, or at once if the time has passed. */
  public void setTimer(int timer, long time) {
    agenda.addTimer(timer, time);
  }

  /** Runs up to {@code mostEvents} events that are due by {@code until}; true if it ran so many. */
  public boolean advance(long until, int mostEvents) {
    long limit = Math.min(until, Time.LIMIT);
    for (int count = 0; count < mostEvents; count++) {
      if (lookahead != null && count % Lookahead.EVENTS == 0) {
        lookahead.fetch();
      }
      long event = agenda.take(limit);
      if (event == Agenda.NONE) {
        return false;
      }
      dispatch(event);
    }
    return true;
  }

  /** Runs all that is due by this time, and moves the clock there. */
  public void advanceTo(long time) {
    boolean more = true;
    while (more) {
      more = advance(time, Integer.MAX_VALUE);
    }
    agenda.skipTo(Time.checked(time));
  }

  private void dispatch(long event) {
    int kind = Agenda.kind(event);
    if (kind == Agenda.TIMER) {
      timers.get(Agenda.subject(event)).run();
      return;
    }
    Channel channel = fabric.channels[Agenda.subject(event)];
    if (kind == Agenda.SENT) {
      finishSending(channel);
    } else if (kind == Agenda.ARRIVED) {
      arrive(channel, channel.takeOffWire());
    } else {
      gate.signalled(channel, Agenda.level(event));
      wake(channel.pool, Agenda.level(event));
    }
  }

  /**
   * Adds a packet at a node. It waits there outside all buffers, so it is for the sender to bound
   * how many do.
   */
  public void inject(int node, int destination, int bytes, long offeredAt, Sender sender) {
    Packet packet = ledger.issue();
    packet.source = node;
    packet.destination = destination;
    packet.bytes = bytes;
    packet.offeredAt = offeredAt;
    packet.injectedAt = now();
    packet.sender = sender;
    packet.forwarding = forwarding;
    packet.bufferClass = forwarding.firstClass(packet);
    listener.injected(now(), packet);
    Channel entry = fabric.entry(node);
    if (entry == null) {
      route(packet, node, Forwarder.SOURCE);
    } else {
      packet.nextClass = packet.bufferClass;
      offer(entry, packet, Forwarder.SOURCE);
    }
  }

  private void route(Packet packet, int node, int portIn) {
    packet.nextClass = packet.bufferClass;
    int port = packet.forwarding.portOut(node, portIn, packet);
    if (port == Forwarding.DELIVER) {
      deliver(packet, node);
    } else if (portIn != Forwarder.SOURCE && fabric.topology.isHost(node)) {
      drop(packet, node, DropCause.WRONG_HOST);
    } else if (port < 0) {
      drop(packet, node, DropCause.NO_ROUTE);
    } else if (packet.hops >= hopLimit) {
      drop(packet, node, DropCause.LOOP);
    } else {
      Channel out = fabric.out(node, port);
      if (out.outage != null) {
        drop(packet, node, out.outage);
        return;
      }
      if (packet.bank != null) {
        gate.filled(packet.bank);
      }
      offer(out, packet, portIn);
    }
  }

  /** An idle channel has no waiting packet that it could send, so a new one may go first. */
  private void offer(Channel channel, Packet packet, int portIn) {
    if (channel.sending == null) {
      if (tryToSend(channel, packet, fabric.lowestLevel(packet.nextClass))) {
        return;
      }
      channel.pool.addBlocked(channel);
    }
    packet.queueKey = ((long) (queuesByPort ? portIn : 0) << Integer.SIZE) | packet.nextClass;
    channel.enqueue(packet);
  }

  /** Has an idle channel send from the first of its queues that flow control lets through. */
  private void serve(Channel channel) {
    if (channel.parking != null) {
      serveParked(channel, channel.parking);
      return;
    }
    int refusals = 0;
    int lowestUntried = 0; // of a structured pool's levels; those below it are full
    Packet before = null;
    for (Packet queue = channel.firstQueue; queue != null; queue = queue.nextQueue) {
      if (tryToSend(channel, queue, Math.max(lowestUntried, fabric.lowestLevel(queue.nextClass)))) {
        channel.dequeue(before, queue);
        return;
      }
      if (fabric.allowsLowerClasses) {
        lowestUntried = Math.max(lowestUntried, queue.nextClass + 1);
      } else if (++refusals == MOST_REFUSALS_UNPARKED) {
        channel.startParking();
      }
      before = queue;
    }
    if (before != null) {
      channel.pool.addBlocked(channel);
    }
  }

  private void serveParked(Channel channel, Parking parking) {
    if (!parking.serve(queue -> tryToSend(channel, queue, queue.nextClass))
        && channel.firstQueue != null) {
      channel.pool.addBlocked(channel);
    }
  }

  /** Takes the highest level that it can, which leaves the lower ones to younger packets. */
  private boolean tryToSend(Channel channel, Packet packet, int lowestLevel) {
    int level = packet.nextClass;
    while (level >= lowestLevel && !gate.tryEnter(channel, level)) {
      level--;
    }
    if (level < lowestLevel) {
      return false;
    }
    long duration = channel.timeToSend(packet.bytes);
    packet.level = level;
    packet.bufferClass = packet.nextClass;
    packet.travelTime += duration + channel.delay;
    channel.sending = packet;
    channel.busyTime += duration;
    channel.busyUntil = now() + duration;
    agenda.addSent(channel, channel.busyUntil);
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
      agenda.addArrival(channel);
    }
    channel.sending = null;
    serve(channel);
  }

  private void arrive(Channel channel, Packet packet) {
    if (packet.doom != null) {
      if (gate.forfeited(channel, packet.level)) {
        wake(channel.pool, packet.level);
      }
      drop(packet, channel.head, packet.doom);
      return;
    }
    packet.hops += channel.isEntry() ? 0 : 1;
    Bank bank = gate.bankFor(channel, packet);
    if (bank == null) {
      drop(packet, channel.head, gate.overflow());
      return;
    }
    packet.bank = bank;
    packet.arrivedAt = now();
    bank.changedAt = now();
    if (++bank.held > peakHeld[bank.level]) {
      peakHeld[bank.level] = bank.held;
    }
    listener.stored(now(), packet, bank.held);
    route(packet, channel.head, channel.portIn);
  }

  /** Frees what the packet holds: a buffer, its place at the source, or on a wire nothing. */
  private void vacate(Packet packet) {
    Bank bank = packet.bank;
    if (packet.cameBy == null) {
      packet.sender.departed();
    } else if (bank != null) {
      bank.held--;
      bank.changedAt = now();
      heldTime[bank.level] += (double) (now() - packet.arrivedAt);
      listener.released(now(), packet, bank.held);
      packet.bank = null;
      if (gate.emptied(bank, packet.cameBy)) {
        wake(bank.pool, bank.level);
      }
      bank.tidy();
    }
  }

  /** Lets the channels that a pool has kept idle try again, the longest waiting first. */
  private void wake(Pool pool, int level) {
    pool.opened(level);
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
    ledger.countDelivered(packet);
    listener.delivered(now(), packet, node);
    packet.sender.delivered(packet, node);
    ledger.takeBack(packet);
  }

  private void drop(Packet packet, int node, DropCause cause) {
    vacate(packet);
    ledger.countDropped(cause);
    listener.dropped(now(), packet, node, cause);
    packet.sender.dropped(packet, cause);
    ledger.takeBack(packet);
  }

  /** Drops packets that have been withdrawn from their queues. */
  void dropAll(List<Packet> packets, DropCause cause) {
    packets.forEach(packet -> drop(packet, packet.node(), cause));
  }

  /** Drops the waiting packets that are chosen, wherever they are, and returns how many. */
  public int dropWaiting(Predicate<Packet> chosen, DropCause cause) {
    List<Packet> packets = new ArrayList<>();
    for (Channel channel : fabric.channels) {
      packets.addAll(channel.withdraw(chosen));
    }
    dropAll(packets, cause);
    return packets.size();
  }

  /** Takes a channel down: all that is on it, waits for it or is later sent to it is lost. */
  public void fail(int channelId, DropCause cause) {
    Channel channel = fabric.channels[channelId];
    if (fabric.topology.carries(channelId)) {
      channel.outage = cause;
      channel.doomTravellers(cause);
      dropAll(channel.withdraw(packet -> true), cause);
    }
  }

  public void repair(int channelId) {
    if (fabric.topology.carries(channelId)) {
      fabric.channels[channelId].outage = null;
    }
  }

  /** New packets go by other tables. A packet keeps to one set, as under a two-phase update. */
  public void reroute(Forwarding newForwarding) {
    forwarding = newForwarding;
  }
}
