package frond.cli.verify;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonInclude.Include;
import frond.emulator.sweep.Sweep.Shard;
import frond.plan.Plan;
import frond.routing.planner.Failures;
import frond.topologies.support.Spelling;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * Which failures a check covers, and what it leaves out. It is {@code failureCheck} in the JSON.
 *
 * @param singles like {@code pairs}, the cases of all shards together
 * @param seed absent unless the pairs are a sample
 * @param fingerprint the same in shards that belong together
 */
@JsonInclude(Include.NON_NULL)
public record Coverage(
    String parts,
    int singles,
    int pairs,
    long possiblePairs,
    boolean sampled,
    @Nullable Long seed,
    List<String> leftOut,
    @Nullable String shard,
    @Nullable String fingerprint) {

  static Coverage of(
      Plan plan, Failures cases, @Nullable Shard shard, @Nullable String fingerprint) {
    boolean sampled = cases.pairs() < cases.possiblePairs();
    List<String> leftOut = new ArrayList<>();
    if (sampled) {
      leftOut.add(
          String.format(
              Locale.ROOT,
              "The pairs are a SAMPLE with seed %d: %,d of all %,d are not checked.",
              cases.scope().seed(),
              cases.possiblePairs() - cases.pairs(),
              cases.possiblePairs()));
    }
    if (cases.pairs() > 0) {
      leftOut.add(
          "A pair fails at once. The changeover from the repair of one to that of both is not checked.");
    }
    if (plan.isProtected() && (cases.pairs() > 0 || cases.scope().part() != Failures.Part.LINKS)) {
      leftOut.add("The changeover takes each link's backups as if no other link were down.");
    }
    return new Coverage(
        Spelling.of(cases.scope().part()),
        cases.singles(),
        cases.pairs(),
        cases.possiblePairs(),
        sampled,
        sampled ? cases.scope().seed() : null,
        leftOut,
        shard == null ? null : shard.index() + "/" + shard.count(),
        fingerprint);
  }

  /** The same for all shards together. */
  Coverage whole() {
    return new Coverage(parts, singles, pairs, possiblePairs, sampled, seed, leftOut, null, null);
  }

  int cases() {
    return singles + pairs;
  }

  /** One of what fails. */
  String part() {
    return parts.equals(Spelling.of(Failures.Part.LINKS)) ? "link" : "switch";
  }
}
