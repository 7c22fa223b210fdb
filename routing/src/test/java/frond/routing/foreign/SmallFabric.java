package frond.routing.foreign;

import frond.topologies.model.Topology;
import frond.topologies.testing.Reading;

/** Two InfiniBand switches, with two cables between them and an adapter on each. */
final class SmallFabric {
  static final String TEXT =
      """
      Switch 36 "S-00000000000000a0" # "left" base port 0 lid 1 lmc 0
      [1] "H-00000000000000c0"[1]
      [11] "S-00000000000000b0"[21]
      [12] "S-00000000000000b0"[22]

      Switch 36 "S-00000000000000b0" # "right" base port 0 lid 2 lmc 0
      [1] "H-00000000000000d0"[1]

      Ca 1 "H-00000000000000c0" # "c"
      [1](c1) "S-00000000000000a0"[1] # lid 8 lmc 0

      Ca 2 "H-00000000000000d0" # "d"
      [1](d1) "S-00000000000000b0"[1] # lid 16 lmc 0
      """;

  static final Topology TOPOLOGY = Reading.read(TEXT);

  private SmallFabric() {}
}
