package frond.topologies.read;

/**
 * How to read a topology file.
 *
 * @param directed whether an arc that has no opposite is a one-way link; if not, it goes both ways
 * @param negativeWeights whether a weight may be below zero, which no routing scheme accepts
 */
public record ReadOptions(boolean directed, boolean negativeWeights) {
  public static final ReadOptions DEFAULT = new ReadOptions(false, false);

  public ReadOptions asDirected() {
    return new ReadOptions(true, negativeWeights);
  }

  public ReadOptions allowingNegativeWeights() {
    return new ReadOptions(directed, true);
  }
}
