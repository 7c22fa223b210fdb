package frond.openflow.table;

/** One field of a match. The mask is not 0, and the value has no bit outside it. */
record Criterion(Field field, long value, long mask) {
  /** Whether all that this accepts, the other accepts too. */
  boolean narrows(Criterion other) {
    return (other.mask & ~mask) == 0 && (value & other.mask) == other.value;
  }

  boolean contradicts(Criterion other) {
    return ((value ^ other.value) & mask & other.mask) != 0;
  }
}
