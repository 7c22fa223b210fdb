package frond.protocols.deadlock.detection;

import frond.protocols.deadlock.manager.Agent;
import frond.protocols.deadlock.manager.Deadlock;
import frond.protocols.deadlock.manager.Message;
import frond.protocols.deadlock.manager.Policy;
import frond.protocols.deadlock.manager.Request;
import frond.protocols.deadlock.manager.Site;
import frond.protocols.deadlock.manager.Table;
import frond.protocols.deadlock.manager.Wait;
import frond.protocols.runtime.Variables;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * Path pushing (Obermarck, 1982). Each site adds to its wait-for graph a node Pex for all that is
 * outside: Pex waits for whoever holds a lock elsewhere, and whoever waits elsewhere waits for Pex.
 * A cycle without Pex is a deadlock. A cycle with Pex is a path that may go on elsewhere, so it is
 * sent to the site that is waited on, which joins it to its own graph and looks again.
 *
 * <p>A graph has too many paths to send them all. So a site keeps one path from each origin to each
 * transaction. And a path goes on past a transaction that outranks its origin only while it is
 * short, and leaves for another site only from its first. The path from a cycle's highest member
 * still goes all the way round.
 */
public final class PathPushing implements Policy {
  private static final int SHORT_PATH = 8;

  /** The paths from one blocked request. One that knows of more rolled-back requests is newer. */
  private record Search(Request origin, Set<Request> gone) {}

  /** Waits that lead from the origin of a search to a blocked request. */
  private record Path(Search search, Chain waits, Request end, boolean pushed) implements Message {
    @Override
    public String toString() {
      return waits.oldestFirst().stream()
          .map(wait -> wait.waiter() + " -> ")
          .collect(Collectors.joining("", "path(Pex -> ", end + " -> Pex)"));
    }
  }

  /** From a transaction's home to the sites where it holds a lock: its edge to Pex. */
  private record WaitsElsewhere(Request request) implements Message {
    @Override
    public String toString() {
      return "waits elsewhere(" + request + ")";
    }
  }

  /** The one path that was kept has closed a cycle that is gone now, and it may have hid others. */
  private record SearchAgain(Search search) implements Message {
    @Override
    public String toString() {
      return "search again(" + search.origin() + ")";
    }
  }

  /** The latest request of a transaction that a site knows of, and the paths that end in it. */
  private record Known(Request request, Map<Request, Path> pathFrom) {}

  private final boolean recover;
  private final List<Pusher> pushers = new ArrayList<>();

  public PathPushing(Detection options) {
    recover = options.recover();
  }

  @Override
  public Promise promise() {
    return Promise.FINDS_CYCLES;
  }

  @Override
  public Agent agentAt(Site site) {
    Pusher pusher = new Pusher(site);
    pushers.add(pusher);
    return pusher;
  }

  @Override
  public List<Table> tables() {
    List<List<String>> rows =
        pushers.stream().map(p -> List.of(p.site.name(), Table.listed(p.edgesWithPex()))).toList();
    return List.of(new Table("Local graphs with Pex", List.of("site", "edges"), rows));
  }

  /** Only a path from Pex is pushed, so those that Pex waits for must rank above all others. */
  private static boolean outranks(Request one, Request other) {
    boolean spans = one.spansSites();
    return spans == other.spansSites() ? Rank.isAbove(one.job(), other.job()) : spans;
  }

  private final class Pusher implements Agent {
    private final Site site;
    private final Recovery recovery;
    private final WaitGraph local = new WaitGraph();
    private final Map<Integer, Known> known = new HashMap<>();
    private final Map<Request, Set<Request>> goneFromSearchOf = new HashMap<>();
    private final Queue<Path> toFollow = new ArrayDeque<>();

    Pusher(Site site) {
      this.site = site;
      recovery = new Recovery(site, this::searchAgain);
    }

    @Override
    public void blocked(Request request) {
      if (request.spansSites()) {
        Set<Integer> holdsAt = request.sitesTouched();
        if (request.sitesAsked().size() == 1) {
          holdsAt.removeAll(request.sitesAsked()); // learns of it if it has to queue it
        }
        holdsAt.forEach(other -> site.send(other, new WaitsElsewhere(request)));
      }
    }

    @Override
    public void unblocked(Request request) {
      goneFromSearchOf.remove(request);
    }

    @Override
    public void waitBegan(Wait wait) {
      local.add(wait);
      List.copyOf(pathsTo(wait.waiter()).values()).forEach(path -> extend(path, wait));
      begin(new Search(wait.waiter(), Set.of()));
    }

    @Override
    public void waitEnded(Wait wait) {
      local.remove(wait);
    }

    @Override
    public void receive(int from, Message message) {
      if (message instanceof Path path) {
        site.note(() -> "joins " + path + " to its graph");
        if (!keep(path)) {
          site.explain(
              () ->
                  "follows it no further: it has a path from "
                      + path.search().origin()
                      + " to "
                      + path.end()
                      + " already");
        }
      } else if (message instanceof WaitsElsewhere news) {
        site.explain(
            () ->
                "notes that "
                    + news.request()
                    + " waits at another site: "
                    + news.request()
                    + " -> Pex");
        pathsTo(news.request());
      } else if (message instanceof SearchAgain again) {
        site.explain(
            () ->
                "searches again from "
                    + again.search().origin()
                    + ": the path that it kept may have hidden other cycles");
        begin(again.search());
      } else {
        recovery.receive(message);
      }
    }

    @Override
    public void settle() {
      while (!toFollow.isEmpty()) {
        Path path = toFollow.remove();
        local.waitsOf(path.end()).forEach(wait -> extend(path, wait));
      }
    }

    @Override
    public void describe(Variables variables) {
      variables.set("wait-for graph", Table.listed(edgesWithPex()));
    }

    private void begin(Search search) {
      keep(new Path(search, Chain.EMPTY, search.origin(), false));
    }

    /** Notes a path to be followed from its end, unless the site has one like it. */
    private boolean keep(Path path) {
      Map<Request, Path> paths = pathsTo(path.end());
      Path like = paths.get(path.search().origin());
      if (like != null && like.search().gone().size() >= path.search().gone().size()) {
        return false;
      }
      paths.put(path.search().origin(), path);
      return toFollow.add(path);
    }

    private void extend(Path path, Wait wait) {
      Search search = path.search();
      Known holder = known.get(wait.holder().job().number());
      if (wait.leadsTo(search.origin())) {
        Deadlock deadlock = Deadlock.cycle(site, path.waits().plus(wait).oldestFirst());
        Recovery.found(site, deadlock, search.origin(), recover);
      } else if (holder != null
          && wait.leadsTo(holder.request())
          && !search.gone().contains(holder.request())
          && (path.waits().length() < SHORT_PATH || outranks(search.origin(), holder.request()))) {
        Path longer = new Path(search, path.waits().plus(wait), holder.request(), path.pushed());
        if (keep(longer)) {
          push(longer);
        }
      }
    }

    private void push(Path path) {
      Request origin = path.search().origin();
      boolean givesWay = path.pushed() && !outranks(origin, path.end());
      if (!givesWay && origin.spansSites()) {
        Path sent = new Path(path.search(), path.waits(), path.end(), true);
        for (int other : path.end().sitesAsked()) {
          if (other != site.number()) {
            site.explain(() -> "pushes " + sent + " to a site where " + path.end() + " waits");
            site.send(other, sent);
          }
        }
      } else if (givesWay) {
        site.explain(
            () ->
                "does not push the path from "
                    + origin
                    + ": the search of "
                    + path.end()
                    + " has precedence");
      }
    }

    /** The paths that end in a request. If the site hears of it first now, they are worked out. */
    private Map<Request, Path> pathsTo(Request request) {
      Known latest = known.get(request.job().number());
      if (latest != null && latest.request().stamp() >= request.stamp()) {
        return latest.request().equals(request) ? latest.pathFrom() : new HashMap<>();
      }
      latest = new Known(request, new LinkedHashMap<>());
      known.put(request.job().number(), latest);
      for (Wait wait : local.waitsLeadingTo(request)) {
        List.copyOf(pathsTo(wait.waiter()).values()).forEach(path -> extend(path, wait));
      }
      return latest.pathFrom();
    }

    private void searchAgain(Request origin, Request gone) {
      Set<Request> avoided = goneFromSearchOf.computeIfAbsent(origin, absent -> new HashSet<>());
      if (avoided.add(gone)) {
        SearchAgain again = new SearchAgain(new Search(origin, Set.copyOf(avoided)));
        origin.sitesAsked().forEach(asked -> site.send(asked, again));
      }
    }

    private List<String> edgesWithPex() {
      List<String> edges = new ArrayList<>();
      for (Wait wait : local.all()) {
        if (wait.waiter().spansSites()) {
          edges.add("Pex -> " + wait.waiter());
        }
        edges.add(wait.toString());
        Known holder = known.get(wait.holder().job().number());
        if (holder != null
            && wait.leadsTo(holder.request())
            && !holder.request().sitesAsked().equals(Set.of(site.number()))) {
          edges.add(wait.holder() + " -> Pex");
        }
      }
      return edges;
    }
  }
}
