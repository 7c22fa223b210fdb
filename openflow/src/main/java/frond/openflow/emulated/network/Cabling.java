package frond.openflow.emulated.network;

import frond.emulator.hardware.Hardware;
import frond.openflow.emulated.datapath.Datapath;
import frond.openflow.emulated.datapath.Port;
import frond.openflow.fabric.Fabric;
import frond.openflow.fabric.Layout;
import frond.openflow.net.PortNumber;
import frond.plan.Forwarder;
import frond.topologies.model.Components;
import frond.topologies.model.LinkProperties;
import frond.topologies.model.Topology;
import it.unimi.dsi.fastutil.ints.Int2ObjectLinkedOpenHashMap;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;

/**
 * What is plugged into what, and which cables work. Switches, ports and hosts get the numbers and
 * addresses that they would have under Mininet.
 */
public final class Cabling {
  /** Locally administered, and far from any host's address. */
  private static final long FIRST_PORT_MAC = 0x0200_0000_0001L;

  private record Numbered(Datapath datapath, PortNumber port) {}

  private final Topology topology;
  private final Int2ObjectLinkedOpenHashMap<Datapath> switches =
      new Int2ObjectLinkedOpenHashMap<>();
  private final Int2ObjectLinkedOpenHashMap<Host> hosts = new Int2ObjectLinkedOpenHashMap<>();
  private final List<SwitchPort> ports = new ArrayList<>();
  private final Map<Numbered, SwitchPort> portByNumber = new HashMap<>();
  private final SwitchPort[] portByChannel;
  private final int[] groups; // by node
  private final BitSet failedLinks = new BitSet();
  private Components components;

  Cabling(Fabric fabric, Hardware hardware, Datapath.Listener listener) {
    topology = fabric.topology();
    components = new Components(topology);
    portByChannel = new SwitchPort[topology.channelCount()];
    groups = new int[topology.nodeCount()];
    double[] speeds = LinkProperties.bandwidths(topology);
    hardware.bitsPerSecond().ifPresent(speed -> Arrays.fill(speeds, speed));
    fabric.switches().forEachOrdered(node -> addSwitch(fabric, node, speeds, listener));
    for (SwitchPort end : ports) {
      end.peer = portByChannel[topology.reverse(end.channel())];
    }
    double hostSpeed = Arrays.stream(speeds).max().orElse(LinkProperties.DEFAULT_BITS_PER_SECOND);
    Layout.of(fabric, 1).stations().forEach(station -> addHost(station, hostSpeed));
  }

  private void addSwitch(Fabric fabric, int node, double[] speeds, Datapath.Listener listener) {
    Datapath datapath =
        new Datapath(fabric.device(node).value(), topology.nodeName(node), listener);
    switches.put(node, datapath);
    for (int port = 0; port < topology.degree(node); port++) {
      int channel = topology.channel(node, port);
      portByChannel[channel] = addPort(datapath, fabric.port(node, port), channel, speeds[channel]);
    }
  }

  private void addHost(Layout.Station station, double speed) {
    int node = topology.findNode(station.node()).orElseThrow();
    PortNumber port = station.host().location().port();
    SwitchPort end =
        topology.isHost(node)
            ? portOf(topology.reverse(topology.channel(node, 0)))
            : addPort(switches.get(node), port, SwitchPort.NO_CHANNEL, speed);
    long address = station.host().addresses().get(0).low();
    Host host = new Host(node, station.node(), station.host().mac().value(), address, end);
    end.host = host;
    hosts.put(node, host);
    groups[node] = station.group();
  }

  private SwitchPort addPort(Datapath datapath, PortNumber number, int channel, double speed) {
    Port port = new Port(number, "eth" + number, FIRST_PORT_MAC + ports.size(), speed);
    datapath.add(port);
    SwitchPort end = new SwitchPort(ports.size(), datapath, port, channel);
    ports.add(end);
    portByNumber.put(new Numbered(datapath, number), end);
    return end;
  }

  public Topology topology() {
    return topology;
  }

  public Collection<Datapath> switches() {
    return switches.values();
  }

  /** The switch that a node is, unless it is a host. */
  public Optional<Datapath> switchAt(int node) {
    return Optional.ofNullable(switches.get(node));
  }

  public List<Host> hosts() {
    return List.copyOf(hosts.values());
  }

  public Optional<Host> hostAt(int node) {
    return Optional.ofNullable(hosts.get(node));
  }

  /** The host for an endpoint. Only a host node without a link has none. */
  public Host host(int endpoint) {
    return Objects.requireNonNull(hosts.get(endpoint));
  }

  /** Where a channel leaves a switch. */
  private SwitchPort portOf(int channel) {
    return portByChannel[channel];
  }

  /** Where a packet comes into a switch: by a port, or else from the host that stands for it. */
  public SwitchPort portIn(int node, int portIn) {
    return portIn == Forwarder.SOURCE
        ? host(node).attachment()
        : portOf(topology.channel(node, portIn));
  }

  /** One of a switch's physical ports. */
  public SwitchPort port(Datapath datapath, PortNumber port) {
    return Objects.requireNonNull(portByNumber.get(new Numbered(datapath, port)));
  }

  int portCount() {
    return ports.size();
  }

  /** Whether a frame that is sent here gets to the other end. */
  boolean carries(SwitchPort out) {
    return out.port().isLinkUp()
        && (out.channel() == SwitchPort.NO_CHANNEL || topology.carries(out.channel()));
  }

  /** Whether cables that have not failed lead from each host to the other. */
  public boolean connects(Host a, Host b) {
    return groups[a.node()] == groups[b.node()]
        && components.of(a.node()) == components.of(b.node());
  }

  /** Has these links and nodes fail, and all others work. The switches tell their controller. */
  public void setFailed(BitSet links, BitSet nodes) {
    failedLinks.clear();
    for (int channel = 0; channel < topology.channelCount(); channel++) {
      int link = topology.linkOf(channel);
      if (links.get(link) || nodes.get(topology.tail(channel))) {
        failedLinks.set(link);
      }
    }
    components = new Components(topology.withoutLinks(failedLinks::get));
    ports.forEach(this::review);
  }

  /** Just these links and nodes have failed, as far as the switches' groups are concerned. */
  public void cutCarriers(BitSet links, BitSet nodes) {
    for (SwitchPort end : ports) {
      int channel = end.channel();
      if (channel != SwitchPort.NO_CHANNEL) {
        end.port()
            .setCarrier(!links.get(topology.linkOf(channel)) && !nodes.get(topology.head(channel)));
      }
    }
  }

  /** A port that is switched off takes its cable down. */
  void review(SwitchPort end) {
    SwitchPort peer = end.peer;
    boolean failed =
        end.channel() != SwitchPort.NO_CHANNEL && failedLinks.get(topology.linkOf(end.channel()));
    boolean up = !failed && end.port().isEnabled() && (peer == null || peer.port().isEnabled());
    end.datapath().setLinkUp(end.port(), up);
    if (peer != null) {
      peer.datapath().setLinkUp(peer.port(), up);
    }
  }
}
