package frond.emulator.analysis;

import frond.emulator.Emulator;
import frond.emulator.Settings;
import frond.emulator.engine.Listener;
import frond.emulator.hardware.Hardware;
import frond.emulator.provoke.Provocation;
import frond.emulator.provoke.Provoker;
import frond.emulator.result.Result;
import frond.emulator.traffic.Traffic;
import frond.plan.ClassRule;
import frond.plan.Plan;
import frond.plan.request.ClassRequest;
import frond.plan.request.ClassScheme;
import frond.plan.verify.Verification;
import frond.plan.verify.Verifier;
import frond.routing.planner.Planner;
import frond.topologies.support.Progress;
import java.util.List;
import java.util.Optional;

/**
 * A plan's routes with one buffer class, under the worst traffic that could be found for them. The
 * same traffic can then be run with classes.
 *
 * @param bufferSize the packets that a pool holds in each class
 * @param traffic flows built to deadlock; where none were found, uniform traffic at full load
 */
public record DeadlockExperiment(
    Settings settings, int bufferSize, Traffic traffic, Trial unprotected) {
  /** Small buffers fill with few packets, so the deadlock is quick and easy to follow. */
  private static final int BUFFER_SIZE = 2;

  private static final int UNIFORM_PACKETS = 10_000;

  /** One plan, what the verifier says of it, and what became of the traffic in it. */
  public record Trial(Plan plan, Verification verification, Result result) {}

  public static DeadlockExperiment on(Plan plan, long seed, Progress progress) {
    Plan oneClass = plan.withClasses(plan.buffers(), new ClassRule.Single());
    Verifier.Examination found = Verifier.examine(oneClass, progress);
    Provocation provocation =
        Provoker.provoke(oneClass, found.cycles(), settings(BUFFER_SIZE, seed), progress);
    int bufferSize = BUFFER_SIZE;
    Optional<Provocation.Deadlock> deadlock = Optional.empty();
    if (provocation instanceof Provocation.Deadlock closed) {
      deadlock = Optional.of(closed);
    } else if (provocation instanceof Provocation.NotClosed open) {
      deadlock = open.withSmallestBuffers();
      bufferSize = deadlock.isPresent() ? 1 : BUFFER_SIZE;
    }
    Verification verification = found.verification();
    Traffic traffic =
        deadlock.isPresent() || verification.delivery().pairs() == 0
            ? Traffic.flows(deadlock.map(Provocation.Deadlock::flows).orElse(List.of()))
            : Traffic.uniform(1, UNIFORM_PACKETS);
    Settings settings = settings(bufferSize, seed);
    Result result = Emulator.run(oneClass, settings, traffic, Listener.NONE, progress);
    return new DeadlockExperiment(
        settings, bufferSize, traffic, new Trial(oneClass, verification, result));
  }

  private static Settings settings(int bufferSize, long seed) {
    return Settings.DEFAULT.withSeed(seed).with(Hardware.DEFAULT.withBufferSizes(bufferSize));
  }

  /** The same routes and traffic, with classes by this scheme. */
  public Trial with(ClassScheme scheme, Progress progress) {
    Plan plan = unprotected.plan();
    ClassRequest request = ClassRequest.DEFAULT.withBuffers(plan.buffers()).withScheme(scheme);
    return with(Planner.reclassed(plan, request, progress), progress);
  }

  /** The same traffic under any plan for the network. */
  public Trial with(Plan plan, Progress progress) {
    return new Trial(
        plan,
        Verifier.verify(plan, progress),
        Emulator.run(plan, settings, traffic, Listener.NONE, progress));
  }
}
