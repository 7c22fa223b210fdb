package frond.topologies.model;

import java.util.List;

/** A demand matrix: how much traffic each pair of a topology's nodes exchanges, in any one unit. */
public record Demands(List<Demand> pairs) {
  /** A positive amount between two different nodes, given by number. */
  public record Demand(int source, int destination, double amount) {}

  public Demands {
    pairs = List.copyOf(pairs);
  }
}
