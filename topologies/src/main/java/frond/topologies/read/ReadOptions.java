package frond.topologies.read;

/**
 * How to read a topology file.
 *
 * @param directed whether an arc that has no opposite is a one-way link; if not, it goes both ways
 * @param negativeWeights whether a weight may be below zero, which no routing scheme accepts
 * @param hosts how many hosts to put on every switch of a network that has none; may be 0
 */
public record ReadOptions(boolean directed, boolean negativeWeights, int hosts) {
  public static final ReadOptions DEFAULT = new ReadOptions(false, false, 0);

  public ReadOptions asDirected() {
    return new ReadOptions(true, negativeWeights, hosts);
  }

  public ReadOptions allowingNegativeWeights() {
    return new ReadOptions(directed, true, hosts);
  }

  public ReadOptions withHosts(int each) {
    return new ReadOptions(directed, negativeWeights, each);
  }
}
