package frond.openflow.emulated.datapath;

import frond.openflow.emulated.datapath.Session.ControlChannel;
import frond.openflow.flow.Action;
import frond.openflow.flow.Frame;
import frond.openflow.net.PortNumber;
import frond.openflow.table.Egress;
import frond.openflow.table.FlowTables;
import frond.openflow.table.Traversal;
import frond.openflow.table.Traversal.Observer;
import frond.openflow.wire.Fault;
import it.unimi.dsi.fastutil.ints.Int2ObjectLinkedOpenHashMap;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A switch, which does what its rules say and nothing else. For one thread at a time.
 *
 * <p>It takes flow-mods, group-mods, port-mods, table-mods and packet-outs, and answers requests
 * for its role, configuration, features, queues and counters. It buffers no packet, so a packet-in
 * carries the whole frame and a buffer id is refused.
 */
public final class Datapath {
  /** The network that a switch is in, which hears what the controller has the switch do. */
  public interface Listener {
    /** A packet-out sends these frames, each to a physical port or the controller. */
    void emit(Datapath from, List<Egress> egresses);

    /**
     * A rule or a group was added, changed or deleted. One that is only renewed or expires does not
     * count.
     */
    void rulesChanged();

    void portConfigured(Datapath datapath, Port port);

    /** A request was answered with an error, as {@code what} tells a person. */
    void refused(Datapath datapath, String what);
  }

  private static final Set<PortNumber> RESERVED_OUTPUTS =
      Set.of(
          PortNumber.IN_PORT,
          PortNumber.TABLE,
          PortNumber.FLOOD,
          PortNumber.ALL,
          PortNumber.CONTROLLER);

  final long id;
  final FlowTables tables = new FlowTables(this::isLive);
  final Listener listener;

  private final String name;
  private final Int2ObjectLinkedOpenHashMap<Port> ports = new Int2ObjectLinkedOpenHashMap<>(4);
  private @Nullable Session session;

  public Datapath(long id, String name, Listener listener) {
    this.id = id;
    this.name = name;
    this.listener = listener;
  }

  public String name() {
    return name;
  }

  public int ruleCount() {
    return tables.ruleCount();
  }

  /** Before the switch connects. */
  public void add(Port port) {
    ports.put(port.number().bits(), port);
  }

  Collection<Port> ports() {
    return ports.values();
  }

  @Nullable Port port(PortNumber number) {
    return ports.get(number.bits());
  }

  private boolean isLive(PortNumber number) {
    Port port = port(number);
    return port != null && port.isLive();
  }

  /** Says hello on a new connection, whose messages then go to the session. */
  public Session connect(ControlChannel channel) {
    session = new Session(this, channel);
    return session;
  }

  /** Whether a controller has asked who it is. */
  public boolean isKnown() {
    return session != null && session.isIntroduced();
  }

  /** Forgets its connection and all that it was told, as when the power fails. */
  public void reset() {
    session = null;
    tables.clear();
    ports().forEach(Port::reset);
  }

  /** Tells the controller, if this is news. */
  public void setLinkUp(Port port, boolean up) {
    if (port.isLinkUp() != up) {
      port.setLinkUp(up);
      if (session != null) {
        session.async.portStatus(port);
      }
    }
  }

  /** Removes the rules whose time is up. Call it several times a second. */
  public void expireRules(long now) {
    if (session != null) {
      session.flowMods.expire(now);
    }
  }

  /** Takes a frame in, and returns its copies, each for a physical port or the controller. */
  public List<Egress> receive(Port in, Frame frame) {
    in.countReceived(frame);
    return in.receives()
        ? resolve(Traversal.of(tables, in.number(), frame, Observer.COUNTERS))
        : List.of();
  }

  /** What {@link #receive} would return. It leaves no trace. */
  public List<Egress> dryRun(Port in, Frame frame) {
    return in.receives()
        ? resolve(Traversal.of(tables, in.number(), frame, Observer.NONE))
        : List.of();
  }

  /** The same for all flows together, with each choice of a select group. */
  public List<Egress> everyChoice(Port in, Frame frame) {
    return in.receives()
        ? resolve(Traversal.ofEveryChoice(tables, in.number(), frame, Observer.NONE))
        : List.of();
  }

  /** Where in the tables this frame ends, for a person. */
  public String explain(Port in, Frame frame) {
    if (session == null) {
      return "it has failed";
    }
    return in.receives()
        ? Traversal.of(tables, in.number(), frame, Observer.NONE).end()
        : "port " + in.number() + " is set to receive nothing";
  }

  public void sendToController(Egress egress) {
    if (session != null) {
      session.async.packetIn(egress);
    }
  }

  /** Refuses an action that it cannot do. A port that it lacks is taken, as OpenFlow allows. */
  void requireSupported(Action action) {
    if (action instanceof Action.Output output) {
      Fault.ACTION_BAD_OUT_PORT.unless(
          output.port().isPhysical() || RESERVED_OUTPUTS.contains(output.port()));
    } else if (action instanceof Action.SetQueue set) {
      Fault.ACTION_BAD_QUEUE.unless(set.queue() < Egress.CLASSES);
    } else if (action instanceof Action.ToGroup group) {
      Fault.ACTION_BAD_OUT_GROUP.unless(tables.groups().get(group.id()) != null);
    }
  }

  /** Turns reserved ports into physical ones, and leaves out the copies that may not go. */
  List<Egress> resolve(Traversal traversal) {
    List<Egress> resolved = new ArrayList<>(1);
    for (Egress egress : traversal.egresses()) {
      PortNumber in = egress.cause().inPort();
      PortNumber out = egress.port();
      if (out.isPhysical()) {
        // Only IN_PORT sends a frame back the way that it came.
        if (!out.equals(in)) {
          addIfForwarding(egress, resolved);
        }
      } else if (out.equals(PortNumber.IN_PORT)) {
        addIfForwarding(egress.by(in), resolved);
      } else if (egress.isForController()) {
        Port port = port(in);
        if (session != null
            && session.async.wants(egress)
            && (port == null || port.reportsPackets())) {
          resolved.add(egress);
        }
      } else { // FLOOD or ALL
        ports().stream()
            .filter(port -> !port.number().equals(in) && port.isLinkUp())
            .forEach(port -> addIfForwarding(egress.by(port.number()), resolved));
      }
    }
    return resolved;
  }

  private void addIfForwarding(Egress egress, List<Egress> resolved) {
    Port port = port(egress.port());
    if (port != null && port.forwards()) {
      resolved.add(egress);
    }
  }
}
