package frond.routing.scheme.balanced;

import frond.routing.path.CoreLinks;
import frond.routing.scheme.Networks;
import frond.topologies.Topologies;
import frond.topologies.model.Topology;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;

/** Networks by a short recipe, with their names and orders shuffled. */
public final class Fabrics {
  private Fabrics() {}

  /** A network without so many of its links between switches, picked by the seed. */
  public static Topology of(String network, int missing, int seed) {
    Random random = new Random(seed);
    Topology whole = Networks.shuffled(Topologies.get(network), random);
    return whole.withoutLinks(someLinks(whole, missing, random));
  }

  /** Accepts so many of the links between switches. */
  public static IntPredicate someLinks(Topology topology, int count, Random random) {
    List<Integer> links =
        new ArrayList<>(
            IntStream.range(0, topology.channelCount())
                .filter(CoreLinks.channels(topology))
                .map(topology::linkOf)
                .distinct()
                .boxed()
                .toList());
    Collections.shuffle(links, random);
    return Set.copyOf(links.subList(0, count))::contains;
  }
}
