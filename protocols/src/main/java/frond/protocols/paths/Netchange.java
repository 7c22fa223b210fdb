package frond.protocols.paths;

import static frond.protocols.paths.Lengths.INFINITE;
import static frond.protocols.paths.Lengths.NO_PORT;

import frond.protocols.runtime.Notation;
import frond.protocols.runtime.Outbox;
import frond.protocols.runtime.PortWatcher;
import java.util.Arrays;
import java.util.function.LongPredicate;

/**
 * Netchange (Tajibnapis, 1977): a node keeps each neighbour's last word on every distance, takes
 * the best, and tells all neighbours when that changes. Once links stop failing and returning, the
 * tables are shortest again. Needs FIFO links.
 */
public final class Netchange extends TableBuilder<Netchange.MyDist>
    implements PortWatcher<Netchange.MyDist> {
  /** The sender's distance to a destination. */
  public record MyDist(int destination, long length) {}

  private final LongPredicate mustLoop;
  private final long[][] neighbourDistances; // by port and destination
  private final boolean[] down;
  int lastChanged;

  /**
   * Makes a node.
   *
   * @param mustLoop accepts a length with as many hops as there are nodes. Such a route counts as
   *     none, which ends the count to infinity when a destination is cut off.
   */
  public Netchange(Site site, LongPredicate mustLoop) {
    super(site);
    this.mustLoop = mustLoop;
    neighbourDistances = new long[site.weights.length][site.destinations];
    down = new boolean[site.weights.length];
  }

  @Override
  public void start(Outbox<MyDist> out) {
    forgetAll();
    Arrays.fill(down, false);
    for (long[] row : neighbourDistances) {
      Arrays.fill(row, INFINITE);
    }
    out.explain(say -> "knows only itself, at distance 0");
    out.sendToAll(new MyDist(site.self, 0));
  }

  @Override
  public void receive(int port, MyDist news, Outbox<MyDist> out) {
    if (!down[port]) {
      neighbourDistances[port][news.destination()] = news.length();
      int to = news.destination();
      long before = distances[to];
      recompute(to, out);
      out.explain(say -> effectOf(port, news, before, say));
    } else {
      out.explain(say -> "ignores it: it takes that link for failed");
    }
  }

  @Override
  public void portDown(int port, Outbox<MyDist> out) {
    down[port] = true;
    out.explain(
        say -> "forgets all that " + say.neighbour(port) + " has said, and recomputes every route");
    Arrays.fill(neighbourDistances[port], INFINITE);
    for (int destination = 0; destination < site.destinations; destination++) {
      recompute(destination, out);
    }
  }

  @Override
  public void portUp(int port, Outbox<MyDist> out) {
    down[port] = false;
    out.explain(say -> "tells " + say.neighbour(port) + " its distances");
    for (int destination = 0; destination < site.destinations; destination++) {
      if (site.forwards || destination == site.self) {
        out.send(port, new MyDist(destination, distances[destination]));
      }
    }
  }

  private void recompute(int destination, Outbox<MyDist> out) {
    if (destination == site.self) {
      return;
    }
    long best = INFINITE;
    ports[destination] = NO_PORT;
    for (int port = 0; port < down.length; port++) {
      long beyond = neighbourDistances[port][destination];
      if (beyond != INFINITE && site.weights[port] != INFINITE) {
        long length = site.weights[port] + beyond;
        if (length < best && !mustLoop.test(length)) {
          best = length;
          ports[destination] = port;
        }
      }
    }
    if (best != distances[destination]) {
      distances[destination] = best;
      lastChanged = destination;
      tellNeighbours(new MyDist(destination, best), out);
    }
  }

  private String effectOf(int port, MyDist news, long before, Notation say) {
    int to = news.destination();
    String variable = "D[" + say.node(to) + "]";
    if (to == site.self) {
      return "ignores it: it is the destination itself";
    }
    boolean leads = news.length() != INFINITE && site.weights[port] != INFINITE;
    long offer = leads ? site.weights[port] + news.length() : INFINITE;
    String sum =
        leads
            ? say.amount(site.weights[port])
                + " + "
                + say.amount(news.length())
                + " = "
                + Lengths.compared(offer, variable, before, say)
            : "there is no route by " + say.neighbour(port);
    if (leads && mustLoop.test(offer)) {
      sum = "the route by " + say.neighbour(port) + " has so many hops that it must loop";
    }
    if (distances[to] == before) {
      return "keeps its distance: " + sum;
    }
    return distances[to] < before
        ? "takes it: " + sum
        : "loses its best route, and falls back on what its neighbours last said: " + sum;
  }

  @Override
  Object memory() {
    return Arrays.deepToString(new Object[] {neighbourDistances, down});
  }

  private void tellNeighbours(MyDist news, Outbox<MyDist> out) {
    for (int port = 0; site.forwards && port < down.length; port++) {
      if (!down[port]) {
        out.send(port, news);
      }
    }
  }
}
