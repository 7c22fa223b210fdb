package frond.protocols.api;

import java.util.EnumSet;
import java.util.List;
import java.util.Set;

/** What an algorithm counts on. A run outside its assumptions is refused unless it is forced. */
public enum Assumption {
  RING("a ring"),
  COMPLETE_GRAPH("a complete graph"),
  FIFO("FIFO links"),
  BOUNDED_DELAY("bounded delays"),
  NO_LOSS("no lost message"),
  AT_MOST_ONE_LOSS("at most one lost message"),
  NO_DUPLICATION("no duplicated message"),
  NO_CRASH("no crash"),
  NO_RESTART("no restart after a crash"),
  NO_LINK_FAILURE("no failed link or partition");

  private final String text;

  Assumption(String text) {
    this.text = text;
  }

  /** That nothing ever fails, and these besides. */
  public static Set<Assumption> reliable(Assumption... more) {
    Set<Assumption> all = EnumSet.of(NO_LOSS, NO_DUPLICATION, NO_CRASH, NO_LINK_FAILURE);
    all.addAll(List.of(more));
    return all;
  }

  /** Words that can follow "it assumes". */
  public String text() {
    return text;
  }
}
