package frond.protocols.deadlock.query;

import frond.protocols.deadlock.query.Signal.Query;
import frond.protocols.deadlock.query.Signal.Reply;
import java.util.HashMap;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * One process's part in the Chandy-Misra-Haas (1983) search for deadlock in the OR model, where any
 * one member of a blocked process's dependence set can wake it.
 *
 * <p>Queries spread along the waits, and a process answers its first query only when all of its own
 * have been answered. A running process answers none. So the initiator has all its replies only if
 * all that it can reach have been blocked throughout. A search costs at most one query and one
 * reply for each wait.
 *
 * <p>The caller carries the signals, and must see to one thing: a reply never overtakes whatever
 * its sender did earlier to wake the receiver. If each process begins a search some time after it
 * blocks, a member of every deadlocked set finds out.
 */
public final class KnotSearch {
  /** What a process makes of a signal. */
  public enum Treatment {
    /** It is running, and so drops every signal. */
    RUNNING,
    /** The first query of a search, which it passes on to its dependence set. */
    ENGAGING,
    /** A later query of that search, which it answers at once. */
    REPEATED,
    /** A reply to one of its queries. */
    COUNTED,
    /** The signal belongs to an older search, or the process has run since. */
    STALE
  }

  /** Where the effects of a step go. */
  public interface Effects {
    void send(int to, Signal signal);

    /** This process began a search and has had every reply: it will never be woken. */
    void deadlocked();

    /** Hears what this process makes of a signal, before it acts on it. */
    default void treats(Treatment treatment) {}
  }

  /** This process's part in the latest search of one initiator. */
  private static final class Engagement {
    final int round;
    final int engager;
    final long spell;
    int unanswered;

    Engagement(int round, int engager, long spell, int unanswered) {
      this.round = round;
      this.engager = engager;
      this.spell = spell;
      this.unanswered = unanswered;
    }
  }

  private final int self;
  private final Map<Integer, Engagement> latest = new HashMap<>();
  private int @Nullable [] dependenceSet; // null while running
  private long spell; // changes at each block and wake, which voids all earlier engagements
  private int rounds;

  /** A running process. */
  public KnotSearch(int self) {
    this.self = self;
  }

  public boolean isBlocked() {
    return dependenceSet != null;
  }

  /** Starts a new spell of waiting for any one of these processes, which may include this one. */
  public void block(int... anyOf) {
    dependenceSet = anyOf.clone();
    spell++;
  }

  /** Ends the spell of waiting. Takes constant time and allocates nothing. */
  public void wake() {
    dependenceSet = null;
    spell++;
  }

  /** Begins a search, which supersedes this process's earlier ones. Does nothing while running. */
  public void initiate(Effects out) {
    if (dependenceSet != null) {
      engage(new Query(self, ++rounds), self, dependenceSet, out);
    }
  }

  public void receive(int from, Signal signal, Effects out) {
    if (dependenceSet == null) {
      out.treats(Treatment.RUNNING);
      return;
    }
    Engagement known = latest.get(signal.initiator());
    if (signal instanceof Query query && (known == null || query.round() > known.round)) {
      out.treats(Treatment.ENGAGING);
      engage(query, from, dependenceSet, out);
    } else if (known == null || signal.round() != known.round || known.spell != spell) {
      out.treats(Treatment.STALE);
    } else if (signal instanceof Query) {
      out.treats(Treatment.REPEATED);
      out.send(from, new Reply(signal.initiator(), signal.round()));
    } else {
      out.treats(Treatment.COUNTED);
      if (--known.unanswered == 0) {
        conclude(signal, known.engager, out);
      }
    }
  }

  /** For each initiator of a search that it is still part of, the replies that it awaits. */
  public SortedMap<Integer, Integer> unanswered() {
    SortedMap<Integer, Integer> counts = new TreeMap<>();
    latest.forEach(
        (initiator, part) -> {
          if (part.spell == spell) {
            counts.put(initiator, part.unanswered);
          }
        });
    return counts;
  }

  private void engage(Query query, int engager, int[] awaited, Effects out) {
    latest.put(query.initiator(), new Engagement(query.round(), engager, spell, awaited.length));
    for (int process : awaited) {
      out.send(process, query);
    }
    if (awaited.length == 0) {
      conclude(query, engager, out);
    }
  }

  private void conclude(Signal search, int engager, Effects out) {
    if (search.initiator() == self) {
      out.deadlocked();
    } else {
      out.send(engager, new Reply(search.initiator(), search.round()));
    }
  }
}
