package frond.protocols.deadlock.detection;

import frond.protocols.deadlock.detection.Changes.Batch;
import frond.protocols.deadlock.manager.Agent;
import frond.protocols.deadlock.manager.Deadlock;
import frond.protocols.deadlock.manager.Message;
import frond.protocols.deadlock.manager.Policy;
import frond.protocols.deadlock.manager.Request;
import frond.protocols.deadlock.manager.Site;
import frond.protocols.deadlock.manager.Station;
import frond.protocols.deadlock.manager.Table;
import frond.protocols.deadlock.manager.Wait;
import frond.protocols.deadlock.manager.Witness;
import frond.protocols.runtime.Variables;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * Centralized detection: sites report to a coordinator, which looks for cycles in the union of
 * their wait-for graphs.
 *
 * <p>Reports from different sites are of different ages, so the plain union can hold a cycle that
 * never existed. The naive coordinator takes it for a deadlock. The sound one counts a request
 * between sites only if both report it with the same timestamp, and goes on from a wait only to a
 * request that its holder made with that very lock in hand.
 */
public final class Centralized implements Policy {
  /** A site's new and ended waits, and the requests that its transactions sent to other sites. */
  private record Report(Batch<Wait> waits, Batch<Request> requests) implements Message {
    @Override
    public String toString() {
      List<String> words = new ArrayList<>(waits.words());
      requests.added().forEach(sent -> words.add(sent + " sent request " + sent.stamp()));
      requests.removed().forEach(over -> words.add(over + " ended request " + over.stamp()));
      return "report(" + String.join(", ", words) + ")";
    }
  }

  private record Abort(Request victim) implements Message {
    @Override
    public String toString() {
      return "abort(" + victim + ")";
    }
  }

  private enum Signal implements Message {
    PERIOD_OVER,
    ALARM,
    POLL;

    @Override
    public String toString() {
      return name().toLowerCase(Locale.ROOT).replace('_', ' ');
    }
  }

  private final int sites; // and so the coordinator's number
  private final Detection options;
  private final WaitGraph global = new WaitGraph(); // the coordinator's alone

  public Centralized(int sites, Detection options) {
    this.sites = sites;
    this.options = options;
  }

  @Override
  public Promise promise() {
    return Promise.FINDS_CYCLES;
  }

  @Override
  public Agent agentAt(Site site) {
    return new Reporter(site);
  }

  @Override
  public List<Station> controllers(Witness witness) {
    return List.of(new Coordinator(witness));
  }

  @Override
  public List<Table> tables() {
    List<String> row = List.of("coordinator", Table.listed(global.all()));
    return List.of(new Table("What has been reported", List.of("to", "waits"), List.of(row)));
  }

  private final class Reporter implements Agent {
    private final Site site;
    private final Changes<Wait> waits = new Changes<>();
    private final Changes<Request> requests = new Changes<>();
    private boolean timerSet;
    private boolean alarmed;

    Reporter(Site site) {
      this.site = site;
    }

    @Override
    public void waitBegan(Wait wait) {
      waits.add(wait);
    }

    @Override
    public void waitEnded(Wait wait) {
      waits.remove(wait);
    }

    @Override
    public void blocked(Request request) {
      if (needsBothSites(request)) {
        requests.add(request);
      }
    }

    @Override
    public void unblocked(Request request) {
      if (needsBothSites(request)) {
        requests.remove(request);
      }
    }

    private boolean needsBothSites(Request request) {
      return !options.naive() && !request.isLocal();
    }

    @Override
    public void settle() {
      if (!hasNews()) {
        return;
      }
      if (options.reporting() == Reporting.CHANGE) {
        report();
      } else if (!timerSet && !alarmed) {
        timerSet = true;
        site.after(options.period(), Signal.PERIOD_OVER);
      }
    }

    /** Only what has been added can close a cycle, so nothing else is worth an alarm. */
    private boolean hasNews() {
      return options.reporting() == Reporting.REQUEST
          ? waits.hasAdditions() || requests.hasAdditions()
          : !waits.isEmpty() || !requests.isEmpty();
    }

    @Override
    public void receive(int from, Message message) {
      if (message instanceof Abort abort) {
        site.explain(() -> "the coordinator has chosen " + abort.victim() + " as the victim");
        site.transaction(abort.victim().job()).abort(abort.victim());
      } else if (message == Signal.POLL) {
        site.explain(() -> "reports what has changed, as the coordinator asks");
        report();
      } else {
        timerSet = false;
        site.explain(
            () ->
                hasNews()
                    ? "a period has passed with changes unreported"
                    : "has nothing left to report");
        if (hasNews() && options.reporting() == Reporting.PERIODIC) {
          report();
        } else if (hasNews()) {
          alarmed = true;
          site.send(sites, Signal.ALARM);
        }
      }
    }

    private void report() {
      alarmed = false;
      site.send(sites, new Report(waits.take(), requests.take()));
    }
  }

  private final class Coordinator extends Station {
    private final Set<Request> sent = new HashSet<>();
    private final Map<Integer, Integer> condemnedAttempt = new HashMap<>();
    private final List<Report> unread = new ArrayList<>();
    private final Set<Integer> yetToAnswer = new HashSet<>();
    private boolean pollAgain;

    Coordinator(Witness witness) {
      super(sites, "coordinator", witness);
    }

    @Override
    protected void receive(int from, Message message) {
      if (message instanceof Report report) {
        unread.add(report);
        yetToAnswer.remove(from);
      } else {
        pollAgain |= !yetToAnswer.contains(from);
      }
      explain(() -> whatItDoesWith(message));
      if (yetToAnswer.isEmpty()) {
        readReports();
        for (int site = 0; pollAgain && site < sites; site++) {
          yetToAnswer.add(site);
          send(site, Signal.POLL);
        }
        pollAgain = false;
      }
    }

    @Override
    public void describe(Variables variables) {
      variables.set("wait-for graph", Table.listed(global.all()));
    }

    private String whatItDoesWith(Message message) {
      if (message instanceof Report) {
        return yetToAnswer.isEmpty()
            ? "updates its graph, and looks for a cycle through each new wait"
            : "puts it by until all sites have answered the poll";
      }
      return yetToAnswer.isEmpty()
          ? "asks all sites for their reports"
          : "has a poll under way already";
    }

    private void readReports() {
      for (Report report : unread) {
        report.waits().removed().forEach(global::remove);
        report.requests().removed().forEach(sent::remove);
      }
      for (Report report : unread) {
        for (Request request : report.requests().added()) {
          sent.add(request);
          global.waitsOf(request).forEach(this::breakCyclesThrough);
        }
        for (Wait wait : report.waits().added()) {
          note(() -> "learns of " + wait);
          global.add(wait);
          breakCyclesThrough(wait);
        }
      }
      unread.clear();
    }

    private void breakCyclesThrough(Wait wait) {
      if (!counts(wait.waiter())) {
        explain(
            () ->
                "does not count "
                    + wait
                    + ": "
                    + (isCondemned(wait.waiter())
                        ? wait.waiter() + " is a victim already"
                        : "the home of " + wait.waiter() + " has not reported that request"));
      }
      while (counts(wait.waiter())) {
        Optional<List<Wait>> cycle = global.cycleThrough(wait, this::joins);
        if (cycle.isEmpty()) {
          explain(
              () ->
                  "finds no cycle through "
                      + wait
                      + (options.naive() ? "" : " among waits that are sure to stand together"));
          return;
        }
        Deadlock deadlock = Deadlock.cycle(this, cycle.get());
        declare(deadlock);
        Request victim = deadlock.victim();
        condemnedAttempt.put(victim.job().number(), victim.attempt());
        if (options.recover()) {
          send(victim.job().home(), new Abort(victim));
        }
      }
    }

    private boolean joins(Wait wait, Request next) {
      return counts(next) && (options.naive() || wait.leadsTo(next));
    }

    /** A victim's waits are as good as gone, whatever the sites still report. */
    private boolean counts(Request request) {
      return !isCondemned(request)
          && (options.naive() || sent.contains(request) || request.isLocal());
    }

    private boolean isCondemned(Request request) {
      return request.attempt() <= condemnedAttempt.getOrDefault(request.job().number(), -1);
    }
  }
}
