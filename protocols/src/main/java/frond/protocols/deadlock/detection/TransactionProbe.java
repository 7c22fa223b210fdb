package frond.protocols.deadlock.detection;

import frond.protocols.deadlock.manager.Agent;
import frond.protocols.deadlock.manager.Deadlock;
import frond.protocols.deadlock.manager.Message;
import frond.protocols.deadlock.manager.Policy;
import frond.protocols.deadlock.manager.Request;
import frond.protocols.deadlock.manager.Site;
import frond.protocols.deadlock.manager.Table;
import frond.protocols.deadlock.manager.Transaction;
import frond.protocols.deadlock.manager.Wait;
import frond.protocols.deadlock.workload.Job;
import frond.protocols.deadlock.workload.Resource;
import frond.protocols.runtime.Variables;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

/**
 * Detection by updates between transactions (Johnston, Javagal, Datta and Ghosh, 1991). An object
 * has Locked_by. A transaction has Held_by, the holder of what it wants; Wait_for, the head of its
 * chain of waits; and Request_Q, those that wait for it. Updates of Wait_for flow back through the
 * queues, and a transaction that finds its Wait_for in its own queue is deadlocked.
 *
 * <p>The textbook has one wait for each transaction, and one event at a time. Here a transaction
 * may have many waits, and a cycle may close everywhere at once, with no head that runs. So a
 * transaction remembers every head that it has been told of, and one that blocks also sends back
 * its own name. That update gives way to transactions of higher rank: one per cycle is enough.
 */
public final class TransactionProbe implements Policy {
  /** A transaction as the end of chains. The version rises whenever it blocks or runs again. */
  private record Head(Job job, int version, boolean running) {}

  /** To the waiter of the chain's newest wait: its chain of waits leads to this head. */
  private record Update(Head head, Chain chain) implements Message {
    @Override
    public String toString() {
      return "update(" + chain.newest().waiter() + ": Wait_for = " + head.job() + ")";
    }
  }

  /**
   * From an object to the transaction that it is Locked_by: a request joins or leaves its queue.
   */
  private record Queued(Wait edge, boolean joins) implements Message {
    @Override
    public String toString() {
      return (joins ? "enqueue(" : "dequeue(") + edge + ")";
    }
  }

  private static final List<String> HEADINGS =
      List.of("transaction", "Wait_for", "Held_by", "Request_Q");

  private final boolean recover;
  private final Map<Integer, Row> everyRow = new TreeMap<>(); // only to be printed

  public TransactionProbe(Detection options) {
    recover = options.recover();
  }

  @Override
  public Promise promise() {
    return Promise.FINDS_CYCLES;
  }

  @Override
  public Agent agentAt(Site site) {
    return new Prober(site);
  }

  @Override
  public List<Table> tables() {
    return List.of(
        new Table("Transactions", HEADINGS, everyRow.values().stream().map(Row::cells).toList()));
  }

  private final class Prober implements Agent {
    private final Site site;
    private final Recovery recovery;
    private final Map<Integer, Row> rows = new HashMap<>();
    private final Set<Row> woken = new LinkedHashSet<>();

    Prober(Site site) {
      this.site = site;
      recovery = new Recovery(site, (origin, gone) -> row(origin.job()).searchAgain(gone));
    }

    @Override
    public void waitBegan(Wait wait) {
      site.send(wait.holder().job().home(), new Queued(wait, true));
    }

    @Override
    public void waitEnded(Wait wait) {
      if (site.lock(wait.resource()).holder().isPresent()) { // a holder that has left knows it
        site.send(wait.holder().job().home(), new Queued(wait, false));
      }
    }

    @Override
    public void blocked(Request request) {
      row(request.job()).announce();
    }

    @Override
    public void unblocked(Request request) {
      row(request.job()).runAgain();
      woken.add(row(request.job()));
    }

    @Override
    public void released(Job job, Collection<Resource> resources) {
      row(job).dropReleased();
    }

    @Override
    public void receive(int from, Message message) {
      if (message instanceof Update update) {
        row(update.chain().newest().waiter().job()).update(update);
      } else if (message instanceof Queued queued) {
        Row holder = row(queued.edge().holder().job());
        if (queued.joins()) {
          holder.enqueue(queued.edge());
        } else {
          site.explain(
              () ->
                  queued.edge().holder()
                      + " takes "
                      + queued.edge().waiter()
                      + " out of its Request_Q");
          holder.requestQ.remove(queued.edge());
        }
      } else {
        recovery.receive(message);
      }
    }

    /** One that woke may at once have blocked or released again, so it says nothing until now. */
    @Override
    public void settle() {
      woken.stream().filter(row -> row.self.request().isEmpty()).forEach(Row::announce);
      woken.clear();
    }

    @Override
    public void describe(Variables variables) {
      for (Row row : rows.values()) {
        List<String> cells = row.cells();
        for (int column = 1; column < cells.size(); column++) {
          variables.entry(HEADINGS.get(column), cells.get(0), cells.get(column));
        }
      }
    }

    private Row row(Job job) {
      return rows.computeIfAbsent(job.number(), absent -> newRow(job));
    }

    private Row newRow(Job job) {
      Row row = new Row(site, site.transaction(job));
      everyRow.put(job.number(), row);
      return row;
    }
  }

  /** The variables of one transaction. */
  private final class Row {
    private final Site home;
    private final Transaction self;
    private final Map<Resource, Job> heldBy = new LinkedHashMap<>();
    private final Map<Integer, Update> waitFor = new LinkedHashMap<>(); // by head; the latest last
    private final Set<Wait> requestQ = new LinkedHashSet<>();
    private final Set<Request> gone = new HashSet<>();
    private int version;

    Row(Site home, Transaction self) {
      this.home = home;
      this.self = self;
    }

    void enqueue(Wait wait) {
      if (self.keeps(wait.resource(), wait.holder())) {
        home.explain(() -> self.job() + " adds " + wait.waiter() + " to its Request_Q");
        requestQ.add(wait);
        sendBack(wait, asHead(), Chain.EMPTY);
        waitFor.values().forEach(update -> passOn(update, wait));
      } else {
        home.explain(
            () ->
                self.job() + " ignores the request: it has let " + wait.resource() + " go already");
      }
    }

    void update(Update update) {
      Wait own = update.chain().newest();
      if (!self.isBlockedBy(own.waiter())) {
        home.explain(() -> self.job() + " ignores the update: that wait has ended");
        return;
      }
      heldBy.put(own.resource(), own.holder().job());
      Head head = update.head();
      Update earlier = waitFor.get(head.job().number());
      if (head.job().number() == self.job().number()) {
        home.explain(() -> self.job() + " is told of its own name, which it does not pass on");
        if (own.leadsTo(own.waiter())) {
          found(own.waiter(), List.of(own));
        }
      } else if (earlier == null || earlier.head().version() < head.version()) {
        waitFor.remove(head.job().number());
        waitFor.put(head.job().number(), update);
        home.note(
            () ->
                head.running()
                    ? self.job() + ": Held_by = " + own.holder() + ", Wait_for = " + head.job()
                    : self.job()
                        + " learns that its waits lead to "
                        + head.job()
                        + ", who is blocked");
        requestQ.forEach(wait -> passOn(update, wait));
      } else {
        home.explain(
            () -> self.job() + " ignores the update: it has as recent a word of " + head.job());
      }
    }

    /** Tells a waiter of a head, unless that waiter is the head: then the chain is a cycle. */
    private void passOn(Update update, Wait wait) {
      Head head = update.head();
      if (update.chain().oldest().leadsTo(wait.waiter())) {
        home.note(() -> self.job() + " has its Wait_for, " + head.job() + ", in its Request_Q");
        found(wait.waiter(), update.chain().plus(wait).newestFirst());
      } else if (head.running() || Rank.isAbove(head.job(), self.job())) {
        sendBack(wait, head, update.chain());
      } else {
        home.explain(
            () ->
                self.job()
                    + " does not tell "
                    + wait.waiter()
                    + ": its own search has precedence over that of "
                    + head.job());
      }
    }

    private void found(Request origin, List<Wait> cycle) {
      Recovery.found(home, Deadlock.cycle(home, cycle), origin, recover);
    }

    void announce() {
      version++;
      requestQ.forEach(wait -> sendBack(wait, asHead(), Chain.EMPTY));
    }

    void runAgain() {
      heldBy.clear();
      waitFor.clear();
      gone.clear();
      dropReleased();
      version++;
    }

    void dropReleased() {
      requestQ.removeIf(wait -> !self.keeps(wait.resource(), wait.holder()));
    }

    /** One chain is kept for each head, and the one that closed a cycle may have hid others. */
    void searchAgain(Request member) {
      if (gone.add(member)) {
        announce();
      }
    }

    private Head asHead() {
      return new Head(self.job(), version, self.request().isEmpty());
    }

    private void sendBack(Wait wait, Head head, Chain chain) {
      home.send(wait.waiter().job().home(), new Update(head, chain.plus(wait)));
    }

    List<String> cells() {
      List<Job> heads = waitFor.values().stream().map(update -> update.head().job()).toList();
      return List.of(
          self.job().name(),
          Table.listed(heads.subList(Math.max(0, heads.size() - 1), heads.size())),
          Table.listed(heldBy.values()),
          Table.listed(requestQ.stream().map(Wait::waiter).toList()));
    }
  }
}
