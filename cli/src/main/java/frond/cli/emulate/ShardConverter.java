package frond.cli.emulate;

import frond.emulator.sweep.Sweep.Shard;
import frond.topologies.text.Place;

/** Reads the value of {@code --shard}. */
public final class ShardConverter extends Converters.Converter<Shard> {
  @Override
  Shard read(Place place, String text) {
    String[] parts = text.split("/", -1);
    if (parts.length != 2) {
      throw place.bad("a shard is I/N, as in 1/4");
    }
    return new Shard(place.count("shard", parts[0]), place.count("number of shards", parts[1]));
  }
}
