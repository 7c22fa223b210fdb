package frond.protocols.paths;

import static frond.protocols.paths.Lengths.INFINITE;
import static frond.protocols.paths.Lengths.NO_PORT;

import frond.protocols.runtime.Notation;
import frond.protocols.runtime.Outbox;
import frond.protocols.runtime.Variables;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.longs.LongList;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Toueg (1980): Floyd–Warshall, distributed. For each pivot in turn, every node tells each
 * neighbour whether it is its child in the pivot's tree; the pivot's distances then go down that
 * tree, and each node relaxes through the pivot. At most 2E + N − 1 messages for each pivot.
 */
public final class Toueg extends TableBuilder<Toueg.Message> {
  /** What the nodes send. */
  public sealed interface Message {}

  /** Whether the sender's way to the pivot goes through the receiver. */
  record Child(int pivot, boolean yes) implements Message {}

  record Distances(int pivot, LongList row) implements Message {}

  private record Early(int port, Child child) {}

  private final int[] neighbours;
  private final IntArrayList children = new IntArrayList();
  private final List<Early> early = new ArrayList<>(); // a neighbour may be one pivot ahead
  private int pivot;
  private int heard;
  private @Nullable LongList pivotRow;

  /** The neighbours' numbers as destinations are listed by port. */
  public Toueg(Site site, int[] neighbours) {
    super(site);
    this.neighbours = neighbours.clone();
  }

  @Override
  public void start(Outbox<Message> out) {
    out.explain(say -> "knows only its own links");
    for (int port = 0; port < neighbours.length; port++) {
      relax(neighbours[port], site.weights[port], port);
    }
    beginRound(out);
    finishRounds(out);
  }

  @Override
  public void receive(int port, Message message, Outbox<Message> out) {
    if (message instanceof Distances table) {
      out.explain(say -> "keeps it: it is the table of the pivot " + say.node(table.pivot()));
      pivotRow = table.row();
    } else if (message instanceof Child child) {
      out.explain(say -> meaningOf(port, child, say));
      hear(port, child);
    }
    finishRounds(out);
  }

  private void beginRound(Outbox<Message> out) {
    heard = 0;
    children.clear();
    pivotRow = null;
    if (pivot == site.self) {
      pivotRow = site.forwards ? LongList.of(distances.clone()) : LongList.of();
    }
    for (int port = 0; port < neighbours.length; port++) {
      out.send(port, new Child(pivot, port == ports[pivot]));
    }
    List<Early> waiting = List.copyOf(early);
    early.clear();
    waiting.forEach(each -> hear(each.port(), each.child()));
  }

  private String meaningOf(int port, Child child, Notation say) {
    if (child.pivot() > pivot) {
      return "puts it by: it is still in the round of " + say.node(pivot);
    }
    return "counts it, %d of %d: %s is %s in the tree of %s"
        .formatted(
            heard + 1,
            neighbours.length,
            say.neighbour(port),
            child.yes() ? "its child" : "not its child",
            say.node(pivot));
  }

  private void hear(int port, Child child) {
    if (child.pivot() > pivot) {
      early.add(new Early(port, child));
      return;
    }
    heard++;
    if (child.yes()) {
      children.add(port);
    }
  }

  /** Ends each round whose messages have all come. A node with no way to the pivot gets no row. */
  private void finishRounds(Outbox<Message> out) {
    while (!isFinished()
        && heard == neighbours.length
        && (pivotRow != null || ports[pivot] == NO_PORT)) {
      LongList row = pivotRow;
      if (row != null) {
        out.explain(
            say ->
                "ends the round of "
                    + say.node(pivot)
                    + ": it takes every route that is shorter through that pivot");
        Distances table = new Distances(pivot, row);
        children.forEach((int child) -> out.send(child, table));
        for (int to = 0; to < row.size(); to++) {
          if (row.getLong(to) != INFINITE) {
            relax(to, distances[pivot] + row.getLong(to), ports[pivot]);
          }
        }
      } else {
        out.explain(
            say ->
                "ends the round of " + say.node(pivot) + " with no change: it knows no way there");
      }
      if (++pivot < site.destinations) {
        beginRound(out);
      }
    }
  }

  private void relax(int destination, long length, int port) {
    if (length < distances[destination]) {
      distances[destination] = length;
      ports[destination] = port;
    }
  }

  @Override
  public void describe(Variables variables, Notation say) {
    variables
        .set("pivot", isFinished() ? null : say.node(pivot))
        .set("heard", heard)
        .set("children", say.neighbours(children.intStream()));
    super.describe(variables, say);
  }

  @Override
  Object memory() {
    return Arrays.asList(pivot, heard, Set.copyOf(children), Set.copyOf(early), pivotRow);
  }

  boolean isFinished() {
    return pivot == site.destinations;
  }
}
