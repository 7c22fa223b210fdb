package frond.topologies.read;

import frond.topologies.model.Demands;
import frond.topologies.model.Demands.Demand;
import frond.topologies.model.Topology;
import frond.topologies.text.Place;
import it.unimi.dsi.fastutil.longs.Long2DoubleLinkedOpenHashMap;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.ToIntBiFunction;

/** Demands as a file states them, between the ids of nodes. */
public final class DemandDraft {
  private record Stated(Place place, String from, String to, double amount) {}

  private final List<Stated> stated = new ArrayList<>();

  public void add(Place place, String from, String to, double amount) {
    if (amount < 0) {
      throw place.bad("the demand is negative");
    }
    stated.add(new Stated(place, from, to, amount));
  }

  /** One positive demand for each pair, in the order of first mention; empty if there is none. */
  public Optional<Demands> resolve(
      Topology topology, ToIntBiFunction<Place, String> numberOf, Notes notes) {
    long count = topology.nodeCount();
    Long2DoubleLinkedOpenHashMap sums = new Long2DoubleLinkedOpenHashMap();
    int loops = 0;
    int used = 0;
    for (Stated demand : stated) {
      int from = numberOf.applyAsInt(demand.place(), demand.from());
      int to = numberOf.applyAsInt(demand.place(), demand.to());
      if (demand.amount() == 0) {
        continue;
      }
      if (from == to) {
        loops++;
      } else if (topology.isEndpoint(from) && topology.isEndpoint(to)) {
        sums.addTo(from * count + to, demand.amount());
        used++;
      } else {
        throw demand.place().bad("a demand names a switch, but here traffic runs between hosts");
      }
    }
    notes.count("demands from a node to itself, left out", loops);
    notes.count("demands added to an earlier one of the same pair", used - sums.size());
    List<Demand> pairs = new ArrayList<>();
    for (var sum : sums.long2DoubleEntrySet()) {
      long pair = sum.getLongKey();
      pairs.add(new Demand((int) (pair / count), (int) (pair % count), sum.getDoubleValue()));
    }
    return pairs.isEmpty() ? Optional.empty() : Optional.of(new Demands(pairs));
  }
}
