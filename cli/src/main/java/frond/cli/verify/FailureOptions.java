package frond.cli.verify;

import frond.cli.emulate.ShardConverter;
import frond.emulator.sweep.Fingerprint;
import frond.emulator.sweep.Sweep.Shard;
import frond.plan.Plan;
import frond.plan.request.RoutingRequest;
import frond.routing.planner.FailureCheck;
import frond.routing.planner.Failures;
import frond.routing.planner.Failures.Part;
import frond.topologies.model.Topology;
import frond.topologies.support.BadInputException;
import frond.topologies.support.Progress;
import frond.topologies.text.Place;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** Which failures {@code frond verify} checks. */
final class FailureOptions {
  @Option(
      names = "--failures",
      paramLabel = "N",
      description =
          "1: also check the rerouted tables after each single failure, and the changeover"
              + " to them. 2: after pairs of failures too. Default: 0, or 1 with --fail.")
  private @Nullable Integer atOnce;

  @Option(names = "--fail", paramLabel = "PARTS", description = "links (default) or switches.")
  private @Nullable Part part;

  @Option(
      names = "--sample",
      paramLabel = "N|all",
      description = "How many pairs of failures to check. Default: all, if that is affordable.")
  private @Nullable String sample;

  @Option(names = "--sample-seed", paramLabel = "S", description = "Seeds that sample. Default: 1.")
  private @Nullable Long seed;

  @Option(
      names = "--shard",
      paramLabel = "I/N",
      converter = ShardConverter.class,
      description = "Check only part I of N of the failures; count from 1 or from 0.")
  private @Nullable Shard shard;

  /** Empty if nothing is to fail. Refuses options that would have no effect. */
  Optional<Failures.Scope> scope() {
    int count = Objects.requireNonNullElse(atOnce, part == null ? 0 : 1);
    if (count < 0 || count > 2) {
      throw new BadInputException("--failures must be 0, 1 or 2, not " + count);
    }
    if (count == 0 && (part != null || shard != null)) {
      throw new BadInputException(
          (part != null ? "--fail" : "--shard") + " needs --failures 1 or 2");
    }
    if (count < 2 && (sample != null || seed != null)) {
      throw new BadInputException("only pairs of failures are sampled, so give --failures 2");
    }
    return count == 0
        ? Optional.empty()
        : Optional.of(
            new Failures.Scope(
                Objects.requireNonNullElse(part, Part.LINKS),
                count,
                mostPairs(),
                Objects.requireNonNullElse(seed, 1L)));
  }

  private OptionalLong mostPairs() {
    if (sample == null) {
      return OptionalLong.empty();
    }
    if (sample.strip().equalsIgnoreCase("all")) {
      return OptionalLong.of(Long.MAX_VALUE);
    }
    int pairs = Place.whole("--sample").count("number of pairs", sample.strip());
    if (pairs < 1) {
      throw new BadInputException("--sample must be all, or at least 1");
    }
    return OptionalLong.of(pairs);
  }

  private Shard shard() {
    return Objects.requireNonNullElse(shard, Shard.WHOLE);
  }

  /** Needs no routes, so a job that is too large can be refused before any are made. */
  Topology requireWithinLimit(Topology topology) {
    scope().ifPresent(scope -> new Failures(topology, scope).numbers(shard()::has));
    return topology;
  }

  Optional<CheckedFailures> check(Plan plan, Progress progress) {
    return scope()
        .map(scope -> new Failures(plan.topology(), scope))
        .map(
            cases ->
                new CheckedFailures(
                    plan,
                    cases,
                    Coverage.of(
                        plan, cases, shard, shard == null ? null : fingerprint(plan, cases)),
                    FailureCheck.of(plan, cases, shard()::has, progress)));
  }

  private static String fingerprint(Plan plan, Failures cases) {
    RoutingRequest routing = plan.request().routing();
    return Fingerprint.of(plan, cases.scope(), plan.request().classes(), routing.withDemands(null));
  }
}
