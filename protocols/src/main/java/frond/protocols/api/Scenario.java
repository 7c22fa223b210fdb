package frond.protocols.api;

/** An algorithm on one input. */
@FunctionalInterface
public interface Scenario {
  /**
   * Fresh processes and a fresh observer. The checker calls this very often, and the same seed must
   * always give the same trial.
   */
  Trial<?> trial(long seed);
}
