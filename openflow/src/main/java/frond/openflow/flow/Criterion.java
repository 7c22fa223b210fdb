package frond.openflow.flow;

/** Holds for a packet whose field has {@code value} in the bits of {@code mask}. */
public record Criterion(Field field, long value, long mask) {
  public Criterion {
    field.requireFits(value | mask);
    if (mask != field.allBits() && !field.isMaskable()) {
      throw new IllegalArgumentException(field + " takes no mask");
    }
    value &= mask;
  }

  public static Criterion exact(Field field, long value) {
    return new Criterion(field, value, field.allBits());
  }

  public boolean isExact() {
    return mask == field.allBits();
  }

  public boolean matches(long actual) {
    return (actual & mask) == value;
  }

  boolean implies(Criterion other) {
    return field == other.field && (other.mask & ~mask) == 0 && other.matches(value);
  }

  boolean contradicts(Criterion other) {
    return field == other.field && ((value ^ other.value) & mask & other.mask) != 0;
  }
}
