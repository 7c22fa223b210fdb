package frond.plan.verify;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntList;
import java.util.Arrays;

/**
 * Finds a cycle that a few more dependencies close in an acyclic graph. It searches depth first
 * from them alone, and never past the last of them in the graph's order. It is for one thread.
 */
final class CycleSearch {
  private static final int END = -1;
  private static final byte ON_PATH = 1;
  private static final byte DONE = 2;

  private final DependencyGraph graph;
  private final int[] places;
  private final int[] lastAdded; // by buffer: the head of its list of added dependencies
  private final byte[] marks; // by buffer; like the lists, clear between searches
  private final IntArrayList held = new IntArrayList();
  private final IntArrayList needed = new IntArrayList();
  private final IntArrayList addedBefore = new IntArrayList();
  private final IntArrayList marked = new IntArrayList();
  private final IntArrayList path = new IntArrayList();
  private final IntArrayList nextNeeds = new IntArrayList(); // for each buffer of the path

  CycleSearch(DependencyGraph graph) {
    this.graph = graph;
    places = graph.places();
    lastAdded = new int[graph.size()];
    marks = new byte[graph.size()];
    Arrays.fill(lastAdded, END);
  }

  void add(int heldBuffer, int neededBuffer) {
    addedBefore.add(lastAdded[heldBuffer]);
    lastAdded[heldBuffer] = held.size();
    held.add(heldBuffer);
    needed.add(neededBuffer);
  }

  /** Some cycle, or an empty list. The dependencies that were added are then forgotten. */
  IntList find() {
    int lastPlace = held.intStream().map(buffer -> places[buffer]).max().orElse(0);
    IntList cycle = IntList.of();
    for (int at = 0; at < held.size() && cycle.isEmpty(); at++) {
      if (marks[held.getInt(at)] == 0) {
        cycle = from(held.getInt(at), lastPlace);
      }
    }
    held.forEach(buffer -> lastAdded[buffer] = END);
    marked.forEach(buffer -> marks[buffer] = 0);
    for (IntArrayList list :
        new IntArrayList[] {held, needed, addedBefore, marked, path, nextNeeds}) {
      list.clear();
    }
    return cycle;
  }

  private IntList from(int start, int lastPlace) {
    enter(start);
    while (!path.isEmpty()) {
      int buffer = path.topInt();
      int next;
      if (lastAdded[buffer] != END) {
        next = needed.getInt(lastAdded[buffer]);
        lastAdded[buffer] = addedBefore.getInt(lastAdded[buffer]);
      } else if (nextNeeds.topInt() < graph.needCount(buffer)) {
        next = graph.need(buffer, nextNeeds.topInt());
        nextNeeds.push(nextNeeds.popInt() + 1);
      } else {
        marks[path.popInt()] = DONE;
        nextNeeds.popInt();
        continue;
      }
      if (marks[next] == ON_PATH) {
        return new IntArrayList(path.subList(path.indexOf(next), path.size()));
      }
      if (marks[next] == 0 && places[next] <= lastPlace) {
        enter(next);
      }
    }
    return IntList.of();
  }

  private void enter(int buffer) {
    marks[buffer] = ON_PATH;
    marked.add(buffer);
    path.push(buffer);
    nextNeeds.push(0);
  }
}
