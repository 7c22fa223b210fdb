package frond.openflow.emulated.datapath;

import frond.openflow.table.Egress;
import frond.openflow.table.Passage;
import frond.openflow.table.Tables;
import frond.openflow.table.WireFrame;
import frond.openflow.wire.ReservedPorts;
import it.unimi.dsi.fastutil.ints.Int2ObjectLinkedOpenHashMap;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A switch, which does what its rules say and nothing else. For one thread at a time. */
public final class Datapath {
  final long id;
  final Tables tables = new Tables();
  final Surroundings surroundings;

  private final String name;
  private final Int2ObjectLinkedOpenHashMap<Port> ports = new Int2ObjectLinkedOpenHashMap<>(4);
  private @Nullable Session session;

  public Datapath(long id, String name, Surroundings surroundings) {
    this.id = id;
    this.name = name;
    this.surroundings = surroundings;
  }

  public String name() {
    return name;
  }

  public int ruleCount() {
    return tables.ruleCount();
  }

  /** Before the switch connects. */
  public void add(Port port) {
    ports.put(port.number(), port);
  }

  Collection<Port> ports() {
    return ports.values();
  }

  @Nullable Port port(int number) {
    return ports.get(number);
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
        session.notices.portStatus(port);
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
  public List<Egress> receive(Port in, WireFrame frame) {
    in.countReceived(frame);
    return in.receives() ? resolve(Passage.of(tables, in.number(), frame)) : List.of();
  }

  /** What {@link #receive} would return. It leaves no trace. */
  public List<Egress> rehearse(Port in, WireFrame frame) {
    return in.receives() ? resolve(Passage.rehearsed(tables, in.number(), frame)) : List.of();
  }

  /** Where in the tables this frame ends, for a person. */
  public String explain(Port in, WireFrame frame) {
    if (session == null) {
      return "it has failed";
    }
    return in.receives()
        ? Passage.rehearsed(tables, in.number(), frame).end()
        : "port " + in.number() + " is set to receive nothing";
  }

  public void sendToController(Egress egress) {
    if (session != null) {
      session.notices.packetIn(egress);
    }
  }

  /** Turns reserved ports into physical ones, and leaves out the copies that may not go. */
  List<Egress> resolve(Passage passage) {
    List<Egress> resolved = new ArrayList<>(1);
    for (Egress egress : passage.egresses()) {
      int in = egress.cause().inPort();
      switch (egress.port()) {
        case ReservedPorts.CONTROLLER -> {
          Port port = port(in);
          if (session != null
              && session.notices.wants(egress)
              && (port == null || port.reportsPackets())) {
            resolved.add(egress);
          }
        }
        case ReservedPorts.IN_PORT -> addIfForwarding(egress.by(in), resolved);
        case ReservedPorts.FLOOD, ReservedPorts.ALL ->
            ports().stream()
                .filter(port -> port.number() != in && port.isLinkUp())
                .forEach(port -> addIfForwarding(egress.by(port.number()), resolved));
        default -> {
          // Only IN_PORT sends a frame back the way that it came.
          if (egress.port() != in) {
            addIfForwarding(egress, resolved);
          }
        }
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
