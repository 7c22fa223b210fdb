package frond.emulator.traffic;

import frond.emulator.traffic.Pattern.Talker;
import frond.topologies.model.Demands;
import frond.topologies.model.Demands.Demand;
import frond.topologies.model.Topology;
import frond.topologies.support.BadInputException;
import it.unimi.dsi.fastutil.ints.IntArrays;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.OptionalDouble;
import java.util.OptionalInt;
import java.util.Random;
import java.util.TreeMap;
import java.util.function.ToIntFunction;
import java.util.random.RandomGenerator;
import java.util.stream.Collectors;

/** The patterns in which a source has many destinations, or a destination many sources. */
public final class Patterns {
  private Patterns() {}

  /** Each packet is for any other endpoint, all equally likely. */
  public static Pattern uniform() {
    return (topology, packets, random) -> {
      Peers peers = new Peers(topology);
      return Arrays.stream(peers.senders())
          .mapToObj(node -> Talker.of(node, anyOf(peers.around(node))))
          .toList();
    };
  }

  private static ToIntFunction<RandomGenerator> anyOf(Peers.Circle circle) {
    return random -> circle.get(random.nextInt(circle.size()));
  }

  /** Each endpoint sends to all others in turn, for as many rounds as the packets need. */
  public static Pattern allToAll() {
    return (topology, packets, random) -> {
      Peers peers = new Peers(topology);
      long rounds = packets == 0 ? 0 : (packets - 1) / Math.max(1, pairs(peers)) + 1;
      return Arrays.stream(peers.senders())
          .mapToObj(node -> inTurn(node, peers.around(node), rounds))
          .toList();
    };
  }

  private static Talker inTurn(int node, Peers.Circle circle, long rounds) {
    long[] sent = {0};
    long packets = Math.min(rounds, Traffic.ENDLESS / circle.size()) * circle.size();
    return new Talker(
        node,
        OptionalDouble.empty(),
        packets,
        Talker.MANY_FLOWS,
        random -> circle.get((int) (sent[0]++ % circle.size())));
  }

  /** The packets in one round of {@link #allToAll}. */
  public static long pairs(Topology topology) {
    return pairs(new Peers(topology));
  }

  private static long pairs(Peers peers) {
    return Arrays.stream(peers.senders()).mapToLong(node -> peers.around(node).size()).sum();
  }

  /** This fraction of each source's packets is for the target, and the rest are uniform. */
  public static Pattern hotspot(int target, double fraction) {
    if (!(fraction >= 0 && fraction <= 1)) {
      throw new BadInputException("a hotspot's fraction must be from 0 to 1, not " + fraction);
    }
    return (topology, packets, unused) -> {
      Peers peers = new Peers(topology);
      sendersTo(target, peers, topology);
      return Arrays.stream(peers.senders())
          .mapToObj(
              node -> {
                double chance = peers.connects(node, target) ? fraction : 0;
                ToIntFunction<RandomGenerator> others = anyOf(peers.around(node));
                return Talker.of(
                    node,
                    random -> random.nextDouble() < chance ? target : others.applyAsInt(random));
              })
          .toList();
    };
  }

  /** So many endpoints, picked at random, or else all, send to the target alone. */
  public static Pattern incast(int target, OptionalInt fanIn) {
    if (fanIn.orElse(1) < 1) {
      throw new BadInputException("an incast needs at least 1 sender, not " + fanIn.getAsInt());
    }
    return (topology, packets, random) -> {
      int[] senders = sendersTo(target, new Peers(topology), topology);
      int count = fanIn.orElse(senders.length);
      if (count > senders.length) {
        throw BadInputException.in(
            topology.name(),
            "an incast can have 1 to " + senders.length + " senders here, not " + count);
      }
      IntArrays.shuffle(senders, new Random(random.nextLong()));
      return Arrays.stream(senders, 0, count)
          .sorted()
          .mapToObj(node -> Talker.to(node, target, Traffic.ENDLESS))
          .toList();
    };
  }

  /** Refuses a target that no packet can be sent to. */
  private static int[] sendersTo(int target, Peers peers, Topology topology) {
    if (!topology.isEndpoint(target)) {
      throw BadInputException.in(topology.name(), peers.whyUnconnected(target, target));
    }
    int[] senders = Arrays.stream(peers.senders()).filter(n -> peers.connects(n, target)).toArray();
    if (senders.length == 0) {
      throw BadInputException.in(
          topology.name(), "no node has a way to '" + topology.nodeName(target) + "'");
    }
    return senders;
  }

  /** Each pair that is connected sends in proportion to its demand. */
  public static Pattern demands(Demands demands) {
    return (topology, packets, random) -> {
      Peers peers = new Peers(topology);
      Map<Integer, List<Demand>> bySource =
          demands.pairs().stream()
              .filter(demand -> peers.connects(demand.source(), demand.destination()))
              .collect(Collectors.groupingBy(Demand::source, TreeMap::new, Collectors.toList()));
      if (bySource.isEmpty()) {
        throw BadInputException.in(topology.name(), "no demand is between connected endpoints");
      }
      double total =
          bySource.values().stream().flatMap(List::stream).mapToDouble(Demand::amount).sum();
      return bySource.values().stream().map(row -> weighted(row, total / bySource.size())).toList();
    };
  }

  private static Talker weighted(List<Demand> row, double meanAmount) {
    int[] destinations = row.stream().mapToInt(Demand::destination).toArray();
    double[] sums = new double[row.size()];
    for (int at = 0; at < sums.length; at++) {
      sums[at] = (at == 0 ? 0 : sums[at - 1]) + row.get(at).amount();
    }
    double total = sums[sums.length - 1];
    return new Talker(
        row.get(0).source(),
        OptionalDouble.of(total / meanAmount),
        Traffic.ENDLESS,
        Talker.MANY_FLOWS,
        random -> {
          int found = Arrays.binarySearch(sums, random.nextDouble() * total);
          return destinations[found >= 0 ? found : -found - 1];
        });
  }
}
