package frond.topologies.model;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;

/**
 * The ordered pairs of endpoints that no route can join, which a verdict or a run leaves out.
 *
 * <p>Commands that wire real switches count them in the network as wired, where a host keeps only
 * its first link. {@code info} gives no count where one-way links or hosts with several links would
 * make it slow, which is above 250 million endpoints times links.
 *
 * @param disconnected those in different components
 * @param behindHosts those joined only through a host, which never forwards
 * @param oneWay those that one-way links keep apart
 */
public record CutOff(long disconnected, long behindHosts, long oneWay) {
  public static final CutOff NONE = new CutOff(0, 0, 0);

  public long pairs() {
    return disconnected + behindHosts + oneWay;
  }

  /** What every view says beside its verdict or its run: nothing, or the pairs and their causes. */
  public Optional<String> statement() {
    if (pairs() == 0) {
      return Optional.empty();
    }
    List<String> causes = new ArrayList<>();
    addCause(causes, disconnected, "in different components");
    addCause(causes, behindHosts, "joined only through a host (hosts never forward)");
    addCause(causes, oneWay, "kept apart by one-way links");
    return Optional.of(
        String.format(
            Locale.ROOT,
            "Left out: %,d ordered %s%s %s.",
            pairs(),
            pairs() == 1 ? "pair" : "pairs",
            causes.size() > 1 ? ":" : "",
            String.join(", ", causes)));
  }

  private void addCause(List<String> causes, long count, String cause) {
    if (count > 0) {
      causes.add(count == pairs() ? cause : String.format(Locale.ROOT, "%,d %s", count, cause));
    }
  }
}
