package frond.protocols.deadlock.detection;

import frond.protocols.deadlock.manager.Agent;
import frond.protocols.deadlock.manager.Deadlock;
import frond.protocols.deadlock.manager.Message;
import frond.protocols.deadlock.manager.Policy;
import frond.protocols.deadlock.manager.Request;
import frond.protocols.deadlock.manager.Site;
import frond.protocols.deadlock.manager.Table;
import frond.protocols.deadlock.manager.Wait;
import frond.protocols.deadlock.query.KnotSearch;
import frond.protocols.deadlock.query.Signal;
import frond.protocols.deadlock.workload.Job;
import frond.protocols.deadlock.workload.Resource;
import frond.protocols.deadlock.workload.Step;
import frond.protocols.deadlock.workload.Workload;
import frond.protocols.runtime.Variables;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * Detection in the OR model (Chandy, Misra and Haas, 1983). A blocked process wakes on a message
 * from any member of its dependence set. A set is deadlocked if all in it are blocked, it contains
 * all their dependence sets, and no message is on its way inside it. {@link KnotSearch} has the
 * queries and replies.
 *
 * <p>Both transactions and locks are such processes. A transaction waits for a grant from any of
 * the locks that it has asked for, and a lock for a release from its holder. Signals take the same
 * channels as grants and releases, so they cannot overtake a message that is on its way. Replies
 * also gather the waits that they pass, so that the initiator can name the knot and its victim.
 */
public final class MessageWait implements Policy {
  /** Transactions are the processes 0, 1, ..., and locks are numbered on from them. */
  private record Party(int number, String name, int site) {}

  /**
   * A signal between two processes.
   *
   * @param sender a transaction's request, or a lock's holder
   */
  private record Probe(
      Party from, Party to, Party initiator, Signal signal, Request sender, Evidence evidence)
      implements Message {
    @Override
    public String toString() {
      String kind = signal instanceof Signal.Query ? "query" : "reply";
      return "%s(for %s, %s to %s)".formatted(kind, initiator.name(), from.name(), to.name());
    }
  }

  /** The waits that a process has been told of in one search, and has not yet passed on. */
  private record Gathered(int round, Evidence evidence) {}

  private final Workload directory; // only names and sites are read
  private final boolean recover;
  private final Map<Integer, Participant> everyProcess = new TreeMap<>(); // only to be printed

  public MessageWait(Workload workload, Detection options) {
    directory = workload;
    recover = options.recover();
  }

  @Override
  public Promise promise() {
    return Promise.FINDS_KNOTS;
  }

  /** The model has no wait for all of several things, so those are locked one after another. */
  @Override
  public Job prepare(Job job) {
    List<Step> program = new ArrayList<>();
    for (Step step : job.steps()) {
      if (!(step instanceof Step.Lock lock)) {
        program.add(step);
      } else if (lock.need() == Step.Need.ALL) {
        lock.resources().forEach(resource -> program.add(Step.Lock.of(resource)));
      } else {
        program.add(new Step.Lock(lock.resources(), Step.Need.ANY));
      }
    }
    return job.withSteps(program);
  }

  @Override
  public Agent agentAt(Site site) {
    Recovery recovery = new Recovery(site);
    Map<Integer, Participant> processes = new HashMap<>();
    return new Agent() {
      @Override
      public void blocked(Request request) {
        Participant transaction = process(request.job().number());
        transaction.block(request, request.wanted().stream().mapToInt(r -> numberOf(r)).toArray());
        site.explain(() -> request + " is blocked, so it begins a search");
        transaction.initiate();
      }

      @Override
      public void unblocked(Request request) {
        process(request.job().number()).wake();
      }

      @Override
      public void locked(Resource resource, Request holder) {
        process(numberOf(resource)).block(holder, holder.job().number());
      }

      @Override
      public void unlocked(Resource resource) {
        process(numberOf(resource)).wake();
      }

      @Override
      public void receive(int from, Message message) {
        if (message instanceof Probe probe) {
          process(probe.to().number()).receive(probe);
        } else {
          recovery.receive(message);
        }
      }

      @Override
      public void describe(Variables variables) {
        processes.values().forEach(process -> process.describe(variables));
      }

      private Participant process(int number) {
        return processes.computeIfAbsent(number, absent -> new Participant(site, party(number)));
      }
    };
  }

  @Override
  public List<Table> tables() {
    List<List<String>> rows =
        everyProcess.values().stream()
            .filter(process -> process.search.isBlocked())
            .map(process -> List.of(process.self.name(), Table.listed(process.dependenceSet)))
            .toList();
    return List.of(new Table("Blocked processes", List.of("process", "dependence set"), rows));
  }

  private int numberOf(Resource resource) {
    return directory.jobs().size() + resource.number();
  }

  private boolean isLock(Party party) {
    return party.number() >= directory.jobs().size();
  }

  private Resource resourceOf(int number) {
    return directory.resources().get(number - directory.jobs().size());
  }

  private Party party(int number) {
    if (number >= directory.jobs().size()) {
      return new Party(number, resourceOf(number).name(), resourceOf(number).site());
    }
    Job job = directory.jobs().get(number);
    return new Party(number, job.name(), job.home());
  }

  private final class Participant implements KnotSearch.Effects {
    private final Site site;
    private final Party self;
    private final KnotSearch search;
    private final Map<Integer, Gathered> gathered = new HashMap<>(); // by initiator
    private List<String> dependenceSet = List.of();
    private @Nullable Request blockedAs;

    Participant(Site site, Party self) {
      this.site = site;
      this.self = self;
      search = new KnotSearch(self.number());
      everyProcess.put(self.number(), this);
    }

    void block(Request request, int... anyOf) {
      blockedAs = request;
      dependenceSet = Arrays.stream(anyOf).mapToObj(n -> party(n).name()).toList();
      search.block(anyOf);
    }

    void wake() {
      blockedAs = null;
      gathered.clear();
      search.wake();
    }

    void initiate() {
      search.initiate(this);
    }

    void receive(Probe probe) {
      Signal signal = probe.signal();
      if (signal instanceof Signal.Reply && blockedAs != null) {
        Evidence news = probe.evidence();
        if (isLock(probe.from())) {
          news = news.plus(new Wait(blockedAs, resourceOf(probe.from().number()), probe.sender()));
        }
        gathered.merge(
            signal.initiator(), new Gathered(signal.round(), news), Participant::combine);
      }
      search.receive(probe.from().number(), signal, this);
    }

    private static Gathered combine(Gathered one, Gathered other) {
      if (one.round() == other.round()) {
        return new Gathered(one.round(), one.evidence().plus(other.evidence()));
      }
      return one.round() > other.round() ? one : other;
    }

    @Override
    public void send(int to, Signal signal) {
      Evidence evidence = Evidence.NONE;
      if (signal instanceof Signal.Reply) {
        Gathered some = gathered.remove(signal.initiator());
        evidence = some != null && some.round() == signal.round() ? some.evidence() : evidence;
      }
      Party receiver = party(to);
      Request sender = Objects.requireNonNull(blockedAs);
      site.send(
          receiver.site(),
          new Probe(self, receiver, party(signal.initiator()), signal, sender, evidence));
    }

    @Override
    public void treats(KnotSearch.Treatment treatment) {
      site.explain(
          () ->
              self.name()
                  + switch (treatment) {
                    case RUNNING -> " ignores the signal: it is not blocked";
                    case ENGAGING ->
                        " is blocked, and this is its first query of the search, so it asks "
                            + Table.listed(dependenceSet);
                    case REPEATED -> " replies at once: the search has reached it before";
                    case COUNTED -> " counts the reply";
                    case STALE ->
                        " ignores the signal: a later search has begun, or it has run since";
                  });
    }

    void describe(Variables variables) {
      List<String> awaited =
          search.unanswered().entrySet().stream()
              .map(each -> party(each.getKey()).name() + ": " + each.getValue())
              .toList();
      variables
          .entry(
              "dependence set",
              self.name(),
              Table.listed(search.isBlocked() ? dependenceSet : List.of()))
          .entry("num", self.name(), Table.listed(awaited));
    }

    /** Only a member of a knot acts: to roll back one that merely waits for it would not help. */
    @Override
    public void deadlocked() {
      List<Wait> waits = Objects.requireNonNull(gathered.remove(self.number())).evidence().waits();
      if (Evidence.allReach(Objects.requireNonNull(blockedAs), waits)) {
        site.note(() -> self.name() + " has had all its replies");
        Recovery.found(site, Deadlock.knot(site, waits), null, recover);
      } else {
        site.note(() -> self.name() + " has had all its replies: it waits for a knot of others");
      }
    }
  }
}
