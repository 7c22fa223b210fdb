package frond.cli.web.data;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Where every packet of a run was, and when, in seconds.
 *
 * @param cut whether the run went on after {@code end}
 */
public record Recording(
    List<BufferData> buffers,
    List<Hop> hops,
    List<Stay> stays,
    List<Double> deliveries,
    double end,
    boolean cut,
    @Nullable KnotData knot) {

  /** A packet on a link. */
  record Hop(int way, int destination, double from, double to) {}

  /** A packet in the buffer of that index; if it never leaves, there is no {@code to}. */
  record Stay(int buffer, int destination, double from, @Nullable Double to) {}

  record KnotData(double formedAt, List<BufferData> cycle) {}
}
