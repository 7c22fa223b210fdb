package frond.openflow.emulated.network;

import frond.emulator.hardware.Hardware;
import frond.openflow.emulated.datapath.Datapath;
import frond.openflow.emulated.datapath.Port;
import frond.openflow.emulated.datapath.Surroundings;
import frond.openflow.fabric.Fabric;
import frond.openflow.fabric.Layout;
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

  private record Socket(Datapath datapath, int port) {}

  private final Topology topology;
  private final Int2ObjectLinkedOpenHashMap<Datapath> switches =
      new Int2ObjectLinkedOpenHashMap<>();
  private final Int2ObjectLinkedOpenHashMap<Host> hosts = new Int2ObjectLinkedOpenHashMap<>();
  private final List<Jack> jacks = new ArrayList<>();
  private final Map<Socket, Jack> jackBySocket = new HashMap<>();
  private final Jack[] jackByChannel;
  private final int[] groups; // by node
  private final BitSet failedLinks = new BitSet();
  private Components components;

  Cabling(Fabric fabric, Hardware hardware, Surroundings surroundings) {
    topology = fabric.topology();
    components = new Components(topology);
    jackByChannel = new Jack[topology.channelCount()];
    groups = new int[topology.nodeCount()];
    double[] speeds = LinkProperties.bandwidths(topology);
    hardware.bitsPerSecond().ifPresent(speed -> Arrays.fill(speeds, speed));
    fabric.switches().forEachOrdered(node -> addSwitch(fabric, node, speeds, surroundings));
    for (Jack jack : jacks) {
      jack.peer = jackByChannel[topology.reverse(jack.channel())];
    }
    double hostSpeed = Arrays.stream(speeds).max().orElse(LinkProperties.DEFAULT_BITS_PER_SECOND);
    Layout.of(fabric, 1).stations().forEach(station -> addHost(station, hostSpeed));
  }

  private void addSwitch(Fabric fabric, int node, double[] speeds, Surroundings surroundings) {
    Datapath datapath =
        new Datapath(fabric.device(node).value(), topology.nodeName(node), surroundings);
    switches.put(node, datapath);
    for (int port = 0; port < topology.degree(node); port++) {
      int channel = topology.channel(node, port);
      jackByChannel[channel] =
          addJack(datapath, (int) fabric.port(node, port).value(), channel, speeds[channel]);
    }
  }

  private void addHost(Layout.Station station, double speed) {
    int node = topology.findNode(station.node()).orElseThrow();
    int port = (int) station.host().location().port().value();
    Jack jack =
        topology.isHost(node)
            ? jackOf(topology.reverse(topology.channel(node, 0)))
            : addJack(switches.get(node), port, Jack.NO_CHANNEL, speed);
    long address = station.host().addresses().get(0).low();
    Host host = new Host(node, station.node(), station.host().mac().value(), address, jack);
    jack.host = host;
    hosts.put(node, host);
    groups[node] = station.group();
  }

  private Jack addJack(Datapath datapath, int number, int channel, double speed) {
    Port port = new Port(number, "eth" + number, FIRST_PORT_MAC + jacks.size(), speed);
    datapath.add(port);
    Jack jack = new Jack(jacks.size(), datapath, port, channel);
    jacks.add(jack);
    jackBySocket.put(new Socket(datapath, number), jack);
    return jack;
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

  /** The host for an endpoint. Only a host node without a link has none. */
  public Host host(int endpoint) {
    return Objects.requireNonNull(hosts.get(endpoint));
  }

  /** Where a channel leaves a switch. */
  public Jack jackOf(int channel) {
    return jackByChannel[channel];
  }

  /** One of a switch's physical ports. */
  public Jack jack(Datapath datapath, int port) {
    return Objects.requireNonNull(jackBySocket.get(new Socket(datapath, port)));
  }

  int jackCount() {
    return jacks.size();
  }

  /** Whether a frame that is sent here gets to the other end. */
  boolean carries(Jack out) {
    return out.port().isLinkUp()
        && (out.channel() == Jack.NO_CHANNEL || topology.carries(out.channel()));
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
    jacks.forEach(this::review);
  }

  /** A port that is switched off takes its cable down. */
  void review(Jack jack) {
    Jack peer = jack.peer;
    boolean failed =
        jack.channel() != Jack.NO_CHANNEL && failedLinks.get(topology.linkOf(jack.channel()));
    boolean up = !failed && jack.port().isEnabled() && (peer == null || peer.port().isEnabled());
    jack.datapath().setLinkUp(jack.port(), up);
    if (peer != null) {
      peer.datapath().setLinkUp(peer.port(), up);
    }
  }
}
