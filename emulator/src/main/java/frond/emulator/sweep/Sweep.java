package frond.emulator.sweep;

import frond.emulator.Emulator;
import frond.emulator.Settings;
import frond.emulator.engine.Listener;
import frond.emulator.result.Result;
import frond.emulator.result.Summary;
import frond.emulator.traffic.Traffic;
import frond.plan.Plan;
import frond.topologies.model.Reachability;
import frond.topologies.support.BadInputException;
import frond.topologies.support.Progress;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import java.util.function.DoubleFunction;
import java.util.stream.IntStream;

/** A run for each variant, load and seed, numbered in that order. */
public final class Sweep {
  public static final int MOST_RUNS = 1_000_000;

  /** Where finished runs are kept, so that none is done twice. Called from any thread. */
  public interface Store {
    Store NONE =
        new Store() {
          @Override
          public Optional<SweepRun> find(int run) {
            return Optional.empty();
          }

          @Override
          public void keep(SweepRun run) {}
        };

    Optional<SweepRun> find(int run);

    void keep(SweepRun run);
  }

  private final List<Variant> variants;
  private final List<Double> loads;
  private final List<Long> seeds;
  private final String fingerprint;

  public Sweep(List<Variant> variants, List<Double> loads, List<Long> seeds) {
    if ((double) variants.size() * loads.size() * seeds.size() > MOST_RUNS) {
      throw new BadInputException("a sweep has at most 1,000,000 runs");
    }
    this.variants = List.copyOf(variants);
    this.loads = List.copyOf(loads);
    this.seeds = List.copyOf(seeds);
    // A bad load is refused before the first run, not after an hour.
    loads.forEach(Traffic::checkLoad);
    fingerprint = Fingerprint.of(variants, loads, seeds);
  }

  public String fingerprint() {
    return fingerprint;
  }

  public int size() {
    return variants.size() * loads.size() * seeds.size();
  }

  /** Does the shard's runs that the store lacks, and hands over all of its runs in their order. */
  public void run(
      Shard shard, int threads, Store store, Progress progress, Consumer<SweepRun> each) {
    int[] numbers = IntStream.range(0, size()).filter(shard::has).toArray();
    AtomicInteger done = new AtomicInteger();
    AtomicBoolean abandoned = new AtomicBoolean();
    Progress heartbeat =
        (task, part, whole) -> {
          if (abandoned.get()) {
            throw new CancellationException();
          }
          progress.report("sweeping", done.get(), numbers.length);
        };
    ExecutorService workers = Executors.newFixedThreadPool(threads);
    try {
      List<CompletableFuture<SweepRun>> runs = new ArrayList<>();
      for (int number : numbers) {
        runs.add(
            CompletableFuture.supplyAsync(
                () -> {
                  SweepRun run =
                      store
                          .find(number)
                          .map(this::completed)
                          .orElseGet(() -> emulate(number, heartbeat));
                  store.keep(run);
                  done.incrementAndGet();
                  return run;
                },
                workers));
      }
      runs.forEach(run -> each.accept(await(run)));
    } finally {
      abandoned.set(true);
      workers.shutdown();
    }
  }

  private static SweepRun await(CompletableFuture<SweepRun> run) {
    try {
      return run.join();
    } catch (CompletionException e) {
      if (e.getCause() instanceof Error error) {
        throw error;
      }
      throw e.getCause() instanceof RuntimeException cause ? cause : e;
    }
  }

  private Variant variantOf(int number) {
    return variants.get(number / seeds.size() / loads.size());
  }

  private SweepRun completed(SweepRun stored) {
    return stored.summary().cutOff() != null
        ? stored
        : SweepFiles.withCutOff(
            stored, new Reachability(variantOf(stored.run()).plan().topology()).cutOff());
  }

  private SweepRun emulate(int number, Progress heartbeat) {
    heartbeat.report("", 0, 1);
    long seed = seeds.get(number % seeds.size());
    double load = loads.get(number / seeds.size() % loads.size());
    Variant variant = variantOf(number);
    Result result =
        Emulator.run(
            variant.plan(),
            variant.settings().withSeed(seed),
            variant.traffic().apply(load),
            Listener.NONE,
            heartbeat);
    return new SweepRun(
        SweepRun.FORMAT,
        fingerprint,
        number,
        size(),
        variant.plan().scheme(),
        variant.classRule(),
        variant.plan().laneCount(),
        load,
        seed,
        Summary.of(result));
  }

  /**
   * One of {@code count} equal parts. Part 0 is part {@code count}, so either way to count works.
   */
  public record Shard(int index, int count) {
    public static final Shard WHOLE = new Shard(1, 1);

    public Shard {
      if (count < 1 || index < 0 || index > count) {
        throw new BadInputException(
            "a shard is I/N with I from 1 to N, not " + index + "/" + count);
      }
    }

    /** Runs are dealt out in turn, so that each shard gets its part of the slow ones. */
    public boolean has(int run) {
      return (run + 1) % count == index % count;
    }
  }

  /**
   * What a sweep draws one curve for.
   *
   * @param classRule the name of what made the plan's classes
   * @param traffic gives the traffic for a load
   * @param trafficKey differs wherever the traffic does, so that unlike runs are never mixed
   */
  public record Variant(
      Plan plan,
      String classRule,
      Settings settings,
      DoubleFunction<Traffic> traffic,
      String trafficKey) {}
}
