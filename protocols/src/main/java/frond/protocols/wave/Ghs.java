package frond.protocols.wave;

import frond.protocols.runtime.Actor;
import frond.protocols.runtime.Outbox;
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
  private int bestWeight;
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
      connect(portsByWeight[0], out);
    }
  }

  @Override
  public void receive(int port, Message message, Outbox<Message> out) {
    boolean handled = handle(port, message, out);
    if (!handled) {
      deferred.add(new Deferred(port, message));
    }
    while (handled) {
      List<Deferred> waiting = List.copyOf(deferred);
      deferred.clear();
      for (Deferred each : waiting) {
        if (!handle(each.port(), each.message(), out)) {
          deferred.add(each);
        }
      }
      handled = deferred.size() < waiting.size();
    }
  }

  /** Returns false if the message must wait. */
  private boolean handle(int port, Message message, Outbox<Message> out) {
    if (message instanceof Connect connect) {
      return onConnect(port, connect, out);
    } else if (message instanceof Test test) {
      return onTest(port, test, out);
    } else if (message instanceof Lightest report) {
      return onReport(port, report, out);
    } else if (message instanceof Initiate initiate) {
      onInitiate(port, initiate, out);
    } else if (message instanceof Accept) {
      testPort = NO_PORT;
      consider(port, weights[port], out);
    } else if (message instanceof Reject) {
      reject(port);
      test(out);
    } else {
      changeRoot(out);
    }
    return true;
  }

  private boolean onConnect(int port, Connect connect, Outbox<Message> out) {
    if (connect.level() < level) {
      status[port] = Status.BRANCH;
      out.send(port, new Initiate(level, fragment, finding));
      reportsMissing += finding ? 1 : 0;
    } else if (status[port] == Status.BASIC) {
      return false;
    } else {
      out.send(port, new Initiate(level + 1, weights[port], true));
    }
    return true;
  }

  private void onInitiate(int port, Initiate initiate, Outbox<Message> out) {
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

  private boolean onTest(int port, Test test, Outbox<Message> out) {
    if (test.level() > level) {
      return false; // this node may be in that fragment without knowing it yet
    }
    if (test.fragment() != fragment) {
      out.send(port, new Accept());
      return true;
    }
    reject(port);
    if (port == testPort) {
      test(out); // the two tests crossed, and each is the other's answer
    } else {
      out.send(port, new Reject());
    }
    return true;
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
      finding = false;
      out.send(parent, new Lightest(bestWeight));
    }
  }

  private boolean onReport(int port, Lightest report, Outbox<Message> out) {
    if (port != parent) {
      reportsMissing--;
      consider(port, report.weight(), out);
    } else if (finding) {
      return false; // the other half of the fragment was quicker
    } else if (report.weight() > bestWeight) {
      changeRoot(out);
    } else if (report.weight() == NO_EDGE) {
      halted = true;
      out.note(() -> "finds that no edge leaves the fragment: the tree is complete");
    }
    return true;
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

  boolean isBranch(int port) {
    return status[port] == Status.BRANCH;
  }

  /** Whether this node, at an end of the last merging edge, has seen that the tree is complete. */
  boolean hasHalted() {
    return halted;
  }
}
