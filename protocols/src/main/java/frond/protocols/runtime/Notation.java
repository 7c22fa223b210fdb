package frond.protocols.runtime;

import java.util.function.LongFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Puts the numbers that one process works with into a reader's words. It is for text alone. */
public final class Notation {
  /** Stands for no value, and for an empty set. */
  public static final String NONE = "-";

  private final Network network;
  private final int node;
  private final LongFunction<String> amounts;

  Notation(Network network, int node, LongFunction<String> amounts) {
    this.network = network;
    this.node = node;
    this.amounts = amounts;
  }

  /** The name of the neighbour beyond a port, or {@link #NONE} for a negative port. */
  public String neighbour(int port) {
    return port < 0 ? NONE : network.name(network.neighbour(node, port));
  }

  public String neighbours(IntStream ports) {
    String names = ports.mapToObj(this::neighbour).collect(Collectors.joining(", "));
    return names.isEmpty() ? NONE : "{" + names + "}";
  }

  /** The name of any node of the network. */
  public String node(int number) {
    return network.name(number);
  }

  /** A length or a capacity in the input's own unit. */
  public String amount(long units) {
    return amounts.apply(units);
  }

  int nodeCount() {
    return network.size();
  }
}
