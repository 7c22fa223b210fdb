package frond.emulator.traffic;

import java.util.OptionalInt;

/** The patterns that a user can ask for by name alone, on the command line and in the page. */
public enum NamedPattern {
  UNIFORM,
  HOTSPOT,
  INCAST,
  PERMUTATION,
  TORNADO,
  TRANSPOSE,
  BIT_COMPLEMENT,
  ALL_TO_ALL;

  public static final double DEFAULT_HOT_FRACTION = 0.2;

  /** The pattern. Only {@link Patterns#hotspot} and {@link Patterns#incast} read the arguments. */
  public Pattern with(int target, double hotFraction, OptionalInt fanIn) {
    return switch (this) {
      case UNIFORM -> Patterns.uniform();
      case HOTSPOT -> Patterns.hotspot(target, hotFraction);
      case INCAST -> Patterns.incast(target, fanIn);
      case PERMUTATION -> Permutations.random();
      case TORNADO -> Permutations.tornado();
      case TRANSPOSE -> Permutations.transpose();
      case BIT_COMPLEMENT -> Permutations.bitComplement();
      case ALL_TO_ALL -> Patterns.allToAll();
    };
  }
}
