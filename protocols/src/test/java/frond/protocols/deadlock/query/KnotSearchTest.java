package frond.protocols.deadlock.query;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.IntStream;
import org.jgrapht.Graph;
import org.jgrapht.graph.DefaultDirectedGraph;
import org.jgrapht.graph.DefaultEdge;
import org.jgrapht.traverse.BreadthFirstIterator;
import org.junit.jupiter.api.Test;

class KnotSearchTest {
  private record Letter(int from, int to, Signal signal) {}

  private static final class Processes {
    final List<KnotSearch> all;
    final List<Letter> inFlight = new ArrayList<>();
    final Set<Integer> deadlocked = new TreeSet<>();

    Processes(int count) {
      all = IntStream.range(0, count).mapToObj(KnotSearch::new).toList();
    }

    KnotSearch.Effects of(int process) {
      return new KnotSearch.Effects() {
        @Override
        public void send(int to, Signal signal) {
          inFlight.add(new Letter(process, to, signal));
        }

        @Override
        public void deadlocked() {
          deadlocked.add(process);
        }
      };
    }

    void deliver(int index) {
      Letter letter = inFlight.remove(index);
      all.get(letter.to()).receive(letter.from(), letter.signal(), of(letter.to()));
    }

    void deliverAll(Random random) {
      while (!inFlight.isEmpty()) {
        deliver(random.nextInt(inFlight.size()));
      }
    }
  }

  @Test
  void exactlyThoseThatReachNoRunningProcessFindThemselvesDeadlocked() {
    for (int seed = 0; seed < 500; seed++) {
      Random random = new Random(seed);
      int count = 1 + random.nextInt(8);
      Processes processes = new Processes(count);
      Graph<Integer, DefaultEdge> waits = new DefaultDirectedGraph<>(DefaultEdge.class);
      IntStream.range(0, count).forEach(waits::addVertex);
      for (int process : waits.vertexSet()) {
        if (random.nextInt(6) > 0) {
          int[] anyOf = random.ints(random.nextInt(3), 0, count).distinct().toArray();
          IntStream.of(anyOf).forEach(other -> waits.addEdge(process, other));
          processes.all.get(process).block(anyOf);
          processes.all.get(process).initiate(processes.of(process));
        }
      }
      processes.deliverAll(random);

      Set<Integer> expected = new TreeSet<>(waits.vertexSet());
      for (int process : waits.vertexSet()) {
        new BreadthFirstIterator<>(waits, process)
            .forEachRemaining(
                reached -> {
                  if (!processes.all.get(reached).isBlocked()) {
                    expected.remove(process);
                  }
                });
      }
      assertThat(processes.deadlocked).as("seed %d", seed).isEqualTo(expected);
    }
  }

  @Test
  void wakingVoidsASearchEvenIfTheProcessBlocksAgain() {
    Processes processes = new Processes(2);
    processes.all.get(0).block(1);
    processes.all.get(1).block(0);
    processes.all.get(0).initiate(processes.of(0));
    processes.deliver(0);
    processes.all.get(1).wake();
    processes.all.get(1).block(0);
    processes.deliverAll(new Random(1));
    assertThat(processes.deadlocked).isEmpty();

    processes.all.get(1).initiate(processes.of(1));
    processes.deliverAll(new Random(1));
    assertThat(processes.deadlocked).containsExactly(1);
  }
}
