package frond.openflow.flow;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;

/**
 * The packets that meet all the criteria, which are kept in order of field.
 *
 * <p>A criterion without its prerequisite, such as an IPv4 address without the Ethernet type, is
 * refused here, as a switch must refuse it.
 */
public record Selector(List<Criterion> criteria) {
  public static final Selector ALL = new Selector(List.of());

  public Selector {
    List<Criterion> sorted = new ArrayList<>(criteria);
    sorted.removeIf(criterion -> criterion.mask() == 0);
    sorted.sort((a, b) -> a.field().compareTo(b.field()));
    criteria = List.copyOf(sorted);
    for (int at = 0; at < criteria.size(); at++) {
      requireFitting(criteria.get(at).field(), criteria.subList(0, at));
    }
  }

  private static void requireFitting(Field field, List<Criterion> earlier) {
    if (!earlier.isEmpty() && earlier.get(earlier.size() - 1).field() == field) {
      throw new IllegalArgumentException(field + " is matched twice");
    }
    List<Criterion> needed = field.prerequisites();
    if (!needed.isEmpty() && !impliesAny(earlier, needed)) {
      throw new IllegalArgumentException(
          needed.stream()
              .map(need -> need.field() + " 0x" + Long.toHexString(need.value()))
              .collect(Collectors.joining(" or ", "a match on " + field + " needs one on ", "")));
    }
  }

  private static boolean impliesAny(List<Criterion> given, List<Criterion> needed) {
    for (Criterion criterion : given) {
      for (Criterion need : needed) {
        if (criterion.implies(need)) {
          return true;
        }
      }
    }
    return false;
  }

  public Selector with(Field field, long value) {
    return with(field, value, field.allBits());
  }

  public Selector with(Field field, long value, long mask) {
    List<Criterion> more = new ArrayList<>(criteria);
    more.add(new Criterion(field, value, mask));
    return new Selector(more);
  }

  /** Written out, as every rule is hashed several times while a failure is being routed round. */
  @Override
  public int hashCode() {
    long hash = 0;
    for (Criterion criterion : criteria) {
      hash = (hash + criterion.field().hashCode() + criterion.value()) * 31 + criterion.mask();
    }
    return Long.hashCode(hash * 0x9e3779b97f4a7c15L);
  }

  @Override
  public boolean equals(Object other) {
    return other instanceof Selector that && criteria.equals(that.criteria);
  }

  /** Whether every packet that this accepts, the other accepts too. */
  public boolean implies(Selector other) {
    return other.criteria.stream()
        .allMatch(theirs -> criteria.stream().anyMatch(own -> own.implies(theirs)));
  }

  /** Whether some packet could meet both. */
  public boolean overlaps(Selector other) {
    return criteria.stream().noneMatch(own -> other.criteria.stream().anyMatch(own::contradicts));
  }

  public Optional<Criterion> get(Field field) {
    return criteria.stream().filter(criterion -> criterion.field() == field).findFirst();
  }
}
