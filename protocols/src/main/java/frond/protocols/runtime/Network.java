package frond.protocols.runtime;

import frond.topologies.model.Topology;
import frond.topologies.support.BadInputException;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalInt;
import java.util.stream.IntStream;

/** Who can send to whom. Every link carries messages both ways. */
public sealed interface Network permits WiredNetwork, Network.Ring, Network.Complete {
  /** On a ring, the port to the next node. */
  int NEXT = 0;

  /** On a ring, the port to the node before. */
  int PREVIOUS = 1;

  /** A topology's nodes and ports, with the same numbers. */
  static Network of(Topology topology) {
    return new WiredNetwork(topology);
  }

  /** A ring of these nodes, in this order. */
  static Network ring(List<String> names) {
    return new Ring(List.copyOf(names));
  }

  /**
   * A complete graph, stored as nothing: at every node, port p leads to node p, itself included.
   */
  static Network complete(List<String> names) {
    return new Complete(List.copyOf(names));
  }

  List<String> names();

  int ports(int node);

  int neighbour(int node, int port);

  /** The port by which the neighbour receives what {@code node} sends on {@code port}. */
  int farPort(int node, int port);

  /** A number for each port of each node, below {@link #channelCount}. */
  long channel(int node, int port);

  long channelCount();

  default int size() {
    return names().size();
  }

  default String name(int node) {
    return names().get(node);
  }

  default IntStream nodes() {
    return IntStream.range(0, size());
  }

  /** The node that a user means: the one of that name, or the only one but for letter case. */
  default OptionalInt find(String name) {
    int exact = names().indexOf(name);
    if (exact >= 0) {
      return OptionalInt.of(exact);
    }
    int[] alike = nodes().filter(node -> name(node).equalsIgnoreCase(name)).toArray();
    return alike.length == 1 ? OptionalInt.of(alike[0]) : OptionalInt.empty();
  }

  /** The nodes in a user's list, separated by commas. A name may hold commas of its own. */
  default List<Integer> findAll(String list) {
    List<String> parts = List.of(list.split(",", -1));
    List<Integer> found = new ArrayList<>();
    int from = 0;
    while (from < parts.size()) {
      int to = parts.size();
      while (to > from && find(String.join(",", parts.subList(from, to)).strip()).isEmpty()) {
        to--;
      }
      if (to == from) {
        String some = String.join(", ", names().subList(0, Math.min(size(), 5)));
        throw new BadInputException(
            "no node of this run is named '%s'; it has %s%s"
                .formatted(parts.get(from), some, size() > 5 ? ", ..." : ""));
      }
      found.add(find(String.join(",", parts.subList(from, to)).strip()).orElseThrow());
      from = to;
    }
    return found;
  }

  /** See {@link Network#ring}. */
  record Ring(List<String> names) implements Network {
    @Override
    public int ports(int node) {
      return 2;
    }

    @Override
    public int neighbour(int node, int port) {
      int last = names.size() - 1;
      if (port == NEXT) {
        return node == last ? 0 : node + 1;
      }
      return node == 0 ? last : node - 1;
    }

    @Override
    public int farPort(int node, int port) {
      return port == NEXT ? PREVIOUS : NEXT;
    }

    @Override
    public long channel(int node, int port) {
      return 2L * node + port;
    }

    @Override
    public long channelCount() {
      return 2L * names.size();
    }
  }

  /** See {@link Network#complete}. */
  record Complete(List<String> names) implements Network {
    @Override
    public int ports(int node) {
      return names.size();
    }

    @Override
    public int neighbour(int node, int port) {
      return port;
    }

    @Override
    public int farPort(int node, int port) {
      return node;
    }

    @Override
    public long channel(int node, int port) {
      return (long) node * names.size() + port;
    }

    @Override
    public long channelCount() {
      return (long) names.size() * names.size();
    }
  }
}
