package frond.plan.verify;

import frond.plan.Buffer;
import frond.plan.Plan;
import frond.plan.request.BufferModel;
import frond.topologies.model.Topology;
import frond.topologies.support.Progress;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntPredicate;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;

/**
 * A plan, and the one that replaces it once some links have failed. While the old one's packets
 * drain, both kinds share the buffers; each packet keeps to one plan from end to end.
 */
public final class Succession {
  /**
   * A step of a cycle during the changeover. Its buffer's port is numbered as before the failure.
   *
   * @param old whether the packet follows the old plan
   */
  public record Step(Wait cause, boolean old) {}

  private final Plan old;
  private final Plan next;
  private final IntPredicate failed;
  private final int[] oldChannels; // by channel of the new network, ascending

  /**
   * The new plan is for {@code old.topology().withoutLinks(failed)}, with the same buffer model.
   */
  public Succession(Plan old, IntPredicate failed, Plan next) {
    this.old = old;
    this.next = next;
    this.failed = failed;
    Topology whole = old.topology();
    oldChannels =
        IntStream.range(0, whole.channelCount())
            .filter(channel -> !failed.test(whole.linkOf(channel)))
            .toArray();
  }

  /** The new network's number for a channel of the old one; negative if its link has failed. */
  public int newChannel(int oldChannel) {
    return Math.max(-1, Arrays.binarySearch(oldChannels, oldChannel));
  }

  /** A buffer of the new plan, with its port numbered as before the failure. */
  public Buffer asBefore(Buffer buffer) {
    if (old.buffers() == BufferModel.NODE) {
      return buffer;
    }
    int channel = oldChannels[next.topology().channel(buffer.node(), buffer.port())];
    return new Buffer(buffer.node(), old.topology().portOut(channel), buffer.lane());
  }

  private Buffer asAfter(Buffer buffer) {
    if (old.buffers() == BufferModel.NODE) {
      return buffer;
    }
    int channel = newChannel(old.topology().channel(buffer.node(), buffer.port()));
    return new Buffer(buffer.node(), next.topology().portOut(channel), buffer.lane());
  }

  /** A shortest cycle among both plans' packets; empty if the changeover cannot deadlock. */
  public List<Step> cycle() {
    // A packet for a failed link is dropped, and so waits for nothing.
    return explain(
        together(channel -> !failed.test(old.topology().linkOf(channel))).shortestCycle());
  }

  /** Whether the changeover is safe, and so is the one back to the old plan once the links work. */
  public boolean isSafeBothWays() {
    return together(any -> true).isAcyclic();
  }

  private DependencyGraph together(IntPredicate works) {
    int classes = Math.max(old.classes().count(), next.classes().count());
    Buffers buffers = new Buffers(old.topology(), old.buffers(), classes);
    Buffers fewer = new Buffers(next.topology(), old.buffers(), classes);
    IntUnaryOperator same = id -> oldPool(id / classes) * classes + id % classes;
    Moves oldMoves = Verifier.moves(old, Progress.NONE);
    Moves newMoves = Verifier.moves(next, Progress.NONE);
    return new DependencyGraph(
        buffers,
        sink -> {
          oldMoves.forEachDependency(buffers, works, sink);
          newMoves.forEachDependency(
              fewer, any -> true, (a, b) -> sink.add(same.applyAsInt(a), same.applyAsInt(b)));
        });
  }

  private int oldPool(int newPool) {
    return old.buffers() == BufferModel.NODE ? newPool : oldChannels[newPool];
  }

  private List<Step> explain(List<Buffer> cycle) {
    Causes oldCauses = new Causes(old);
    Causes newCauses = new Causes(next);
    return IntStream.range(0, cycle.size())
        .mapToObj(
            at -> {
              Buffer held = cycle.get(at);
              Buffer needed = cycle.get((at + 1) % cycle.size());
              List<Flow> fresh = newCauses.flows(asAfter(held), asAfter(needed), 1);
              Flow flow = (fresh.isEmpty() ? oldCauses.flows(held, needed, 1) : fresh).get(0);
              return new Step(new Wait(held, flow), fresh.isEmpty());
            })
        .toList();
  }
}
