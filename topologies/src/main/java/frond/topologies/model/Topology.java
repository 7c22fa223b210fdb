package frond.topologies.model;

import frond.topologies.support.BadInputException;
import it.unimi.dsi.fastutil.objects.Object2IntOpenHashMap;
import java.util.BitSet;
import java.util.List;
import java.util.Objects;
import java.util.OptionalInt;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * An immutable network. Nodes and links are numbered from 0 in the order given, and each node's
 * ports from 0 in the order of its links. Parallel links are separate ports.
 *
 * <p>A <em>channel</em> is a port seen as a way out: the pair (node, port) as one dense number.
 * Every link has two, each the other's {@link #reverse}; on a one-way link only one {@link
 * #carries} packets.
 *
 * <p>The numbers are for life: a link that {@linkplain #withLinksDown is down} keeps its ports, and
 * carries nothing either way.
 */
public final class Topology {
  private final String name;
  private final List<Node> nodes;
  private final List<Link> links;
  private final Object2IntOpenHashMap<String> numbers;
  private final boolean[] host;
  private final int[] endpoints;
  private final int[]
      firstChannel; // node n owns channels firstChannel[n] up to firstChannel[n + 1]
  private final int[] head;
  private final int[] reverse;
  private final int[] linkOf;
  private final boolean[] carries;
  private final BitSet down;

  /** Builds the network; the nodes' names must differ. */
  public Topology(String name, List<Node> nodes, List<Link> links) {
    this.name = name;
    this.nodes = List.copyOf(nodes);
    this.links = List.copyOf(links);
    numbers = new Object2IntOpenHashMap<>(nodes.size());
    numbers.defaultReturnValue(-1);
    host = new boolean[nodes.size()];
    for (int node = 0; node < host.length; node++) {
      if (numbers.put(nodeName(node), node) >= 0) {
        throw new IllegalArgumentException("two nodes are named " + nodeName(node));
      }
      host[node] = node(node).role() == Node.Role.HOST;
    }
    int[] hosts = IntStream.range(0, host.length).filter(this::isHost).toArray();
    endpoints = hosts.length > 0 ? hosts : IntStream.range(0, host.length).toArray();

    firstChannel = new int[host.length + 1];
    for (Link link : links) {
      firstChannel[link.a().node() + 1]++;
      firstChannel[link.b().node() + 1]++;
    }
    for (int node = 0; node < host.length; node++) {
      firstChannel[node + 1] += firstChannel[node];
    }
    head = new int[2 * links.size()];
    reverse = new int[head.length];
    linkOf = new int[head.length];
    down = new BitSet();
    int[] next = firstChannel.clone();
    for (int index = 0; index < links.size(); index++) {
      Link link = this.links.get(index);
      int forward = next[link.a().node()]++;
      int backward = next[link.b().node()]++;
      head[forward] = link.b().node();
      head[backward] = link.a().node();
      reverse[forward] = backward;
      reverse[backward] = forward;
      linkOf[forward] = index;
      linkOf[backward] = index;
    }
    carries = carrying();
  }

  private Topology(Topology same, BitSet down) {
    name = same.name;
    nodes = same.nodes;
    links = same.links;
    numbers = same.numbers;
    host = same.host;
    endpoints = same.endpoints;
    firstChannel = same.firstChannel;
    head = same.head;
    reverse = same.reverse;
    linkOf = same.linkOf;
    this.down = down;
    carries = carrying();
  }

  private boolean[] carrying() {
    boolean[] carrying = new boolean[head.length];
    for (int channel = 0; channel < head.length; channel++) {
      Link link = links.get(linkOf[channel]);
      carrying[channel] =
          !isDown(linkOf[channel]) && (link.backward() != null || link.b().node() == head[channel]);
    }
    return carrying;
  }

  public String name() {
    return name;
  }

  public List<Node> nodes() {
    return nodes;
  }

  public List<Link> links() {
    return links;
  }

  public int nodeCount() {
    return host.length;
  }

  public int linkCount() {
    return links.size();
  }

  public int channelCount() {
    return head.length;
  }

  public Node node(int node) {
    return nodes.get(node);
  }

  public String nodeName(int node) {
    return nodes.get(node).name();
  }

  public OptionalInt findNode(String nodeName) {
    int node = numbers.getInt(nodeName);
    return node < 0 ? OptionalInt.empty() : OptionalInt.of(node);
  }

  /** The node that a user means: the one of that name, or the only one but for letter case. */
  public int requireNode(String nodeName) {
    return findNode(nodeName).orElseGet(() -> nodeButForCase(nodeName));
  }

  private int nodeButForCase(String nodeName) {
    int[] matches =
        IntStream.range(0, nodeCount())
            .filter(node -> nodeName(node).equalsIgnoreCase(nodeName))
            .toArray();
    if (matches.length == 1) {
      return matches[0];
    }
    List<String> some = nodes.stream().limit(5).map(node -> "'" + node.name() + "'").toList();
    String examples = String.join(", ", some) + (nodeCount() > some.size() ? ", ..." : "");
    throw BadInputException.in(name, "no node is named '" + nodeName + "'; it has " + examples);
  }

  public boolean isHost(int node) {
    return host[node];
  }

  public boolean hasHosts() {
    return endpoints.length > 0 && host[endpoints[0]];
  }

  /** Whether traffic starts and ends here: at the hosts if there are any, else at every node. */
  public boolean isEndpoint(int node) {
    return host[node] || !hasHosts();
  }

  /** The endpoints in ascending order, as a fresh array. */
  public int[] endpoints() {
    return endpoints.clone();
  }

  /** The number of ports. */
  public int degree(int node) {
    return firstChannel[node + 1] - firstChannel[node];
  }

  /** The number of ports whose links are up. */
  public int workingDegree(int node) {
    return down.isEmpty() ? degree(node) : (int) workingChannels(node).count();
  }

  /** The channels of the links that are up, in ascending order, whether or not they carry. */
  public IntStream workingChannels() {
    return IntStream.range(0, head.length).filter(this::isWorking);
  }

  /** The same at one node. */
  public IntStream workingChannels(int node) {
    return IntStream.range(firstChannel[node], firstChannel[node + 1]).filter(this::isWorking);
  }

  /** Whether a channel's link is up. */
  public boolean isWorking(int channel) {
    return !down.get(linkOf[channel]);
  }

  public int workingLinkCount() {
    return links.size() - down.cardinality();
  }

  public int channel(int node, int port) {
    return firstChannel[node] + port;
  }

  public int neighbour(int node, int port) {
    return head[channel(node, port)];
  }

  /** The node that a channel leaves. */
  public int tail(int channel) {
    return head[reverse[channel]];
  }

  /** The node that a channel enters. */
  public int head(int channel) {
    return head[channel];
  }

  /** The port by which a channel leaves its tail. */
  public int portOut(int channel) {
    return channel - firstChannel[tail(channel)];
  }

  /** The port by which a channel enters its head. */
  public int portIn(int channel) {
    return reverse[channel] - firstChannel[head[channel]];
  }

  public int reverse(int channel) {
    return reverse[channel];
  }

  /** The index of a channel's link in {@link #links}. */
  public int linkOf(int channel) {
    return linkOf[channel];
  }

  /** False for the wrong way along a one-way link, and for a link that is down. */
  public boolean carries(int channel) {
    return carries[channel];
  }

  /** What the source says of this direction; {@link LinkProperties} fills in the rest. */
  public Arc arc(int channel) {
    Link link = links.get(linkOf[channel]);
    return link.b().node() == head[channel]
        ? link.forward()
        : Objects.requireNonNullElse(link.backward(), Arc.PLAIN);
  }

  /** The source's own name for the port by which a channel leaves, if it gives one. */
  public @Nullable String portName(int channel) {
    Link link = links.get(linkOf[channel]);
    return (link.b().node() == head[channel] ? link.a() : link.b()).portName();
  }

  public boolean isDown(int link) {
    return down.get(link);
  }

  /** Whether the links that are up close no cycle. */
  public boolean isForest() {
    return workingLinkCount() + new Components(this).count() == nodeCount();
  }

  /** The indexes of the links that are down, as a fresh set. */
  public BitSet linksDown() {
    return (BitSet) down.clone();
  }

  /** The same network in which just the links whose index is accepted are down. */
  public Topology withLinksDown(IntPredicate failed) {
    BitSet others = new BitSet();
    IntStream.range(0, linkCount()).filter(failed).forEach(others::set);
    return others.equals(down) ? this : new Topology(this, others);
  }

  /** Another network, built without the links whose index is accepted. No way to fail a link. */
  public Topology withoutLinks(IntPredicate failed) {
    List<Link> kept =
        IntStream.range(0, linkCount()).filter(failed.negate()).mapToObj(links::get).toList();
    return new Topology(name, nodes, kept);
  }
}
