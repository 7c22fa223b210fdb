package frond.protocols.setup;

import java.math.BigDecimal;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** A node's name as an identity, with its rank among the names of its run. */
public record Id(int rank, String name) {
  private static final Pattern NUMBER = Pattern.compile("[-+]?\\d{1,100}(\\.\\d{1,100})?");

  private record Key(int node, @Nullable BigDecimal number, String name) {}

  /** Names that are numbers compare as numbers, and come before all others. */
  public static List<Id> of(List<String> names) {
    Comparator<Key> order =
        Comparator.<Key, @Nullable BigDecimal>comparing(
                Key::number, Comparator.nullsLast(Comparator.naturalOrder()))
            .thenComparing(Key::name);
    List<Key> sorted =
        IntStream.range(0, names.size())
            .mapToObj(node -> new Key(node, numberIn(names.get(node)), names.get(node)))
            .sorted(order)
            .toList();
    Id[] ids = new Id[names.size()];
    for (int rank = 0; rank < ids.length; rank++) {
      ids[sorted.get(rank).node()] = new Id(rank, sorted.get(rank).name());
    }
    return Arrays.asList(ids);
  }

  private static @Nullable BigDecimal numberIn(String name) {
    return NUMBER.matcher(name).matches() ? new BigDecimal(name) : null;
  }

  /** The place in the list of the largest. */
  public static int indexOfLargest(List<Id> ids) {
    return IntStream.range(0, ids.size())
        .reduce((best, next) -> ids.get(next).beats(ids.get(best)) ? next : best)
        .orElseThrow();
  }

  public boolean beats(Id other) {
    return rank > other.rank;
  }

  /** By rank alone, since comparing names would be most of an election's work. */
  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Id id && rank == id.rank;
  }

  @Override
  public int hashCode() {
    return rank;
  }

  @Override
  public String toString() {
    return name;
  }
}
