package frond.protocols.deadlock.observe;

import frond.protocols.deadlock.manager.Table;
import java.util.List;

/** The wait-for graphs and tables at one instant of a run. */
public record Snapshot(String when, List<Table> tables) {}
