package frond.topologies.generate;

import frond.topologies.model.Topology;
import frond.topologies.support.BadInputException;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Optional;

/**
 * The generators. Their nodes are named from 0, the switches before any hosts.
 *
 * <p>Grids are numbered row by row, trees level by level, dragonflies group by group, and fat trees
 * from the edge to the core. A side of 2 has one link. A network that would not fit in memory is
 * refused at once.
 */
public enum Generator {
  LINE("line", "N", "8"),
  RING("ring", "N", "9"),
  MESH("mesh", "AxB", "4x4"),
  TORUS("torus", "AxB", "8x8"),
  HYPERCUBE("hypercube", "D", "4"),
  TREE("tree", "DEPTH,FANOUT", "3,2"),
  FAT_TREE("fattree", "K[,HOSTS]", "4,2"),
  LEAF_SPINE("leafspine", "LEAVES,SPINES,HOSTS", "16,8,8"),
  DRAGONFLY("dragonfly", "A,H", "4,2"),
  RANDOM_REGULAR("random-regular", "N,DEGREE,SEED", "64,4,1");

  private static final int MOST_SIDES = 24;

  private final String word;
  private final String parameters;
  private final String example;

  Generator(String word, String parameters, String example) {
    this.word = word;
    this.parameters = parameters;
    this.example = example;
  }

  /** How each is written, such as {@code mesh:AxB}. */
  public static List<String> usages() {
    return Arrays.stream(values()).map(Generator::usage).toList();
  }

  /** The network for a text such as {@code torus:8x8}; empty if it names no generator. */
  public static Optional<Topology> generate(String spec) {
    String[] parts = spec.toLowerCase(Locale.ROOT).split(":", 2);
    return Arrays.stream(values())
        .filter(generator -> generator.word.equals(parts[0]))
        .findFirst()
        .map(generator -> generator.build(spec, parts.length > 1 ? parts[1] : ""));
  }

  private String usage() {
    return word + ":" + parameters;
  }

  private Topology build(String spec, String arguments) {
    long[] n = numbers(spec, arguments);
    Wiring wiring = new Wiring(spec);
    switch (this) {
      case LINE, MESH -> Shapes.grid(wiring, n, /* wraps= */ false);
      case RING, TORUS -> Shapes.grid(wiring, n, /* wraps= */ true);
      case HYPERCUBE -> Shapes.hypercube(wiring, n[0]);
      case TREE -> Shapes.tree(wiring, n[0], n[1]);
      case FAT_TREE -> Shapes.fatTree(wiring, n[0], n.length > 1 ? n[1] : 0);
      case LEAF_SPINE -> Shapes.leafSpine(wiring, n[0], n[1], n[2]);
      case DRAGONFLY -> Shapes.dragonfly(wiring, n[0], n[1]);
      case RANDOM_REGULAR -> RandomRegular.wire(wiring, n[0], n[1], n[2]);
    }
    return wiring.build();
  }

  private long[] numbers(String spec, String arguments) {
    List<String> words = Arrays.stream(arguments.split("[x×,]", -1)).map(String::strip).toList();
    int least = parameters.replaceAll("\\[.*]", "").split("[x,]", -1).length;
    int most = this == MESH || this == TORUS ? MOST_SIDES : parameters.split("[x,]", -1).length;
    if (words.size() < least
        || words.size() > most
        || !words.stream().allMatch(number -> number.matches("\\d+"))) {
      throw BadInputException.in(
          spec, "write %s with whole numbers, as in %s:%s".formatted(usage(), word, example));
    }
    try {
      return words.stream().mapToLong(Long::parseLong).toArray();
    } catch (NumberFormatException e) {
      throw BadInputException.in(spec, "a number is too large");
    }
  }
}
