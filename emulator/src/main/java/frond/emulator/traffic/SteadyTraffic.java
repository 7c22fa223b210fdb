package frond.emulator.traffic;

import frond.emulator.hardware.Dimensions;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;

/**
 * Sources that offer packets at a set rate, whatever the network does with them.
 *
 * @param load the packets that a sending node offers in its own {@link Dimensions#packetTime(int)}
 */
public record SteadyTraffic(Pattern pattern, Arrivals arrivals, double load, long packets)
    implements Traffic {
  public SteadyTraffic {
    Traffic.checkLoad(load);
    Traffic.checkPackets(packets);
  }

  @Override
  public List<Generator> generators(Dimensions dimensions, SplittableRandom random) {
    List<Generator> generators = new ArrayList<>();
    for (Pattern.Talker talker : pattern.talkers(dimensions.topology(), packets, random)) {
      double packetTime = dimensions.packetTime(talker.node());
      double share =
          talker.share().isEmpty()
              ? 1
              : talker.share().getAsDouble() * packetTime / dimensions.packetTime();
      Generator.Pace pace = new Generator.Pace(arrivals, load * share, packetTime, false);
      generators.add(
          new Generator(talker, pace, dimensions.hardware().packetSizes(), random.split()));
    }
    return generators;
  }
}
