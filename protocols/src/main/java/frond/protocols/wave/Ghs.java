package frond.protocols.wave;

import frond.protocols.runtime.Actor;
import frond.protocols.runtime.Notation;
import frond.protocols.runtime.Outbox;
import frond.protocols.runtime.Variables;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Gallager–Humblet–Spira (1983): the minimum spanning tree. Each fragment finds its lightest
 * outgoing edge and connects over it. A fragment of a lower level is absorbed; two of one level
 * that choose the same edge merge into one of the next level, named after that edge. Needs FIFO
 * links.
 */
final class Ghs implements Actor<Ghs.Message> {
  /** The weight in a report that found no outgoing edge. */
  static final int NO_EDGE = Integer.MAX_VALUE;

  private static final int NO_PORT = -1;

  sealed interface Message {}

  record Connect(int level) implements Message {}

  record Initiate(int level, int fragment, boolean find) implements Message {}

  record Test(int level, int fragment) implements Message {}

  record Accept() implements Message {}

  record Reject() implements Message {}

  record Lightest(int weight) implements Message {}

  record ChangeRoot() implements Message {}

  private enum Status {
    BASIC,
    BRANCH,
    REJECTED
  }

  private record Deferred(int port, Message message) {}

  private final int[] weights;
  private final int[] portsByWeight;
  private final Status[] status;
  private final List<Deferred> deferred = new ArrayList<>();
  private int settled; // so many of portsByWeight are known not to be basic
  private int level;
  private int fragment = NO_EDGE;
  private boolean finding;
  private int parent = NO_PORT;
  private int reportsMissing;
  private int testPort = NO_PORT;
  private int bestPort = NO_PORT;
  private int bestWeight = NO_EDGE;
  private boolean halted;

  /** The weights are by port, and no two edges of the network have the same. */
  Ghs(int[] weights) {
    this.weights = weights;
    portsByWeight =
        IntStream.range(0, weights.length)
            .boxed()
            .sorted(Comparator.comparingInt(port -> weights[port]))
            .mapToInt(Integer::intValue)
            .toArray();
    status = new Status[weights.length];
    Arrays.fill(status, Status.BASIC);
  }

  @Override
  public void start(Outbox<Message> out) {
    halted = weights.length == 0;
    if (!halted) {
      out.explain(say -> "is a fragment by itself, and connects over its lightest edge");
      connect(portsByWeight[0], out);
    }
  }

  @Override
  public void receive(int port, Message message, Outbox<Message> out) {
    if (mustWait(port, message)) {
      out.explain(say -> whyDeferred(message));
      deferred.add(new Deferred(port, message));
      return;
    }
    handle(port, message, out);
    boolean handled = true;
    while (handled) {
      List<Deferred> waiting = List.copyOf(deferred);
      deferred.clear();
      for (Deferred each : waiting) {
        if (mustWait(each.port(), each.message())) {
          deferred.add(each);
        } else {
          out.explain(
              say ->
                  "takes up the deferred "
                      + each.message()
                      + " from "
                      + say.neighbour(each.port()));
          handle(each.port(), each.message(), out);
        }
      }
      handled = deferred.size() < waiting.size();
    }
  }

  private boolean mustWait(int port, Message message) {
    if (message instanceof Connect connect) {
      return connect.level() >= level && status[port] == Status.BASIC;
    }
    if (message instanceof Test test) {
      return test.level() > level;
    }
    return message instanceof Lightest && port == parent && finding;
  }

  private String whyDeferred(Message message) {
    if (message instanceof Connect) {
      return "defers it: that level is not below LN = "
          + level
          + ", and it has not chosen this edge itself";
    }
    return message instanceof Test
        ? "defers it: that level is above LN = "
            + level
            + ", so it may be in that fragment without knowing yet"
        : "defers it: its own half of the fragment is still searching";
  }

  private void handle(int port, Message message, Outbox<Message> out) {
    if (message instanceof Connect connect) {
      onConnect(port, connect, out);
    } else if (message instanceof Test test) {
      onTest(port, test, out);
    } else if (message instanceof Lightest report) {
      onReport(port, report, out);
    } else if (message instanceof Initiate initiate) {
      onInitiate(port, initiate, out);
    } else if (message instanceof Accept) {
      out.explain(say -> "takes it: the edge to " + say.neighbour(port) + " leaves the fragment");
      testPort = NO_PORT;
      consider(port, weights[port], out);
    } else if (message instanceof Reject) {
      out.explain(
          say -> "takes it: the edge to " + say.neighbour(port) + " stays within the fragment");
      reject(port);
      test(out);
    } else {
      out.explain(
          say ->
              "takes it: the lightest edge out of the fragment lies towards "
                  + say.neighbour(bestPort));
      changeRoot(out);
    }
  }

  private void onConnect(int port, Connect connect, Outbox<Message> out) {
    if (connect.level() < level) {
      out.explain(
          say -> "absorbs that fragment: its level " + connect.level() + " < LN = " + level);
      status[port] = Status.BRANCH;
      out.send(port, new Initiate(level, fragment, finding));
      reportsMissing += finding ? 1 : 0;
    } else {
      out.explain(
          say ->
              "merges: both fragments have chosen this edge, which is the core of a new one at level "
                  + (level + 1));
      out.send(port, new Initiate(level + 1, weights[port], true));
    }
  }

  private void onInitiate(int port, Initiate initiate, Outbox<Message> out) {
    out.explain(
        say ->
            "takes on the fragment's name and level"
                + (initiate.find() ? ", and looks for its lightest edge out" : ""));
    level = initiate.level();
    fragment = initiate.fragment();
    finding = initiate.find();
    parent = port;
    bestPort = NO_PORT;
    bestWeight = NO_EDGE;
    for (int child = 0; child < status.length; child++) {
      if (child != parent && isBranch(child)) {
        out.send(child, initiate);
        reportsMissing += finding ? 1 : 0;
      }
    }
    if (finding) {
      test(out);
    }
  }

  /** Asks whether the lightest basic edge leaves the fragment. */
  private void test(Outbox<Message> out) {
    while (settled < status.length && status[portsByWeight[settled]] != Status.BASIC) {
      settled++;
    }
    testPort = settled < status.length ? portsByWeight[settled] : NO_PORT;
    if (testPort == NO_PORT) {
      reportIfReady(out);
    } else {
      out.send(testPort, new Test(level, fragment));
    }
  }

  private void onTest(int port, Test test, Outbox<Message> out) {
    if (test.fragment() != fragment) {
      out.explain(say -> "accepts: it is in another fragment, FN = " + edge(fragment));
      out.send(port, new Accept());
      return;
    }
    out.explain(say -> "rejects the edge: both ends are in the fragment " + edge(fragment));
    reject(port);
    if (port == testPort) {
      test(out); // the two tests crossed, and each is the other's answer
    } else {
      out.send(port, new Reject());
    }
  }

  private void reject(int port) {
    if (status[port] == Status.BASIC) {
      status[port] = Status.REJECTED;
    }
  }

  private void consider(int port, int weight, Outbox<Message> out) {
    if (weight < bestWeight) {
      bestWeight = weight;
      bestPort = port;
    }
    reportIfReady(out);
  }

  private void reportIfReady(Outbox<Message> out) {
    if (reportsMissing == 0 && testPort == NO_PORT) {
      out.explain(say -> "has all its answers, and reports best-wt = " + edge(bestWeight));
      finding = false;
      out.send(parent, new Lightest(bestWeight));
    }
  }

  private void onReport(int port, Lightest report, Outbox<Message> out) {
    if (port != parent) {
      out.explain(
          say ->
              (report.weight() < bestWeight
                      ? "takes it: " + edge(report.weight()) + " < "
                      : "only counts it: " + edge(report.weight()) + " is not below ")
                  + "best-wt = "
                  + edge(bestWeight));
      reportsMissing--;
      consider(port, report.weight(), out);
    } else if (report.weight() > bestWeight) {
      out.explain(
          say ->
              "its own half has the lighter edge out: best-wt = "
                  + edge(bestWeight)
                  + " < "
                  + edge(report.weight()));
      changeRoot(out);
    } else if (report.weight() == NO_EDGE) {
      halted = true;
      out.note(() -> "finds that no edge leaves the fragment: the tree is complete");
    } else {
      out.explain(
          say ->
              "leaves it to the other half, which has the lighter edge out: "
                  + edge(report.weight())
                  + " < best-wt = "
                  + edge(bestWeight));
    }
  }

  private void changeRoot(Outbox<Message> out) {
    if (isBranch(bestPort)) {
      out.send(bestPort, new ChangeRoot());
    } else {
      connect(bestPort, out);
    }
  }

  private void connect(int port, Outbox<Message> out) {
    status[port] = Status.BRANCH;
    out.send(port, new Connect(level));
  }

  @Override
  public void describe(Variables variables, Notation say) {
    variables
        .set("SN", finding ? "Find" : "Found")
        .set("LN", level)
        .set("FN", fragment == NO_EDGE ? null : fragment)
        .set("in-branch", say.neighbour(parent))
        .set("test-edge", say.neighbour(testPort))
        .set("best-edge", say.neighbour(bestPort))
        .set("best-wt", edge(bestWeight))
        .set("find-count", reportsMissing)
        .set("Branch", say.neighbours(portsThatAre(Status.BRANCH)))
        .set("Rejected", say.neighbours(portsThatAre(Status.REJECTED)))
        .set("deferred", say.neighbours(deferred.stream().mapToInt(Deferred::port)));
  }

  private IntStream portsThatAre(Status wanted) {
    return IntStream.range(0, status.length).filter(port -> status[port] == wanted);
  }

  private static String edge(int weight) {
    return weight == NO_EDGE ? "∞" : Integer.toString(weight);
  }

  boolean isBranch(int port) {
    return status[port] == Status.BRANCH;
  }

  /** Whether this node, at an end of the last merging edge, has seen that the tree is complete. */
  boolean hasHalted() {
    return halted;
  }
}
