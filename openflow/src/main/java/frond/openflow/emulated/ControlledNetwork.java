package frond.openflow.emulated;

import frond.emulator.Emulator;
import frond.emulator.Settings;
import frond.emulator.engine.Listener;
import frond.emulator.failure.Failures;
import frond.emulator.hardware.Hardware;
import frond.emulator.result.Result;
import frond.emulator.traffic.Traffic;
import frond.openflow.emulated.Readiness.Shortfall;
import frond.openflow.emulated.network.Cabling;
import frond.openflow.emulated.network.DryRun;
import frond.openflow.emulated.network.Host;
import frond.openflow.emulated.network.Network;
import frond.openflow.fabric.Wiring;
import frond.openflow.routes.RouteReader;
import frond.openflow.table.Egress;
import frond.plan.ClassRule;
import frond.plan.Plan;
import frond.plan.request.BufferModel;
import frond.plan.request.Request;
import frond.topologies.model.Metric;
import frond.topologies.model.Topology;
import frond.topologies.support.BadInputException;
import frond.topologies.support.Progress;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.function.Consumer;

/**
 * A topology built of emulated OpenFlow switches, for one run. Whatever goes wrong with the
 * controller is a {@link BadInputException} from the call that is then under way.
 *
 * <p>A host that is added to a switch takes its last port, and its cable takes no time and is no
 * hop, so results compare with those of a plan. A host of the topology's own uses only its first
 * link. Copies of ARP and LLDP frames are dropped once they have come into a port four times, which
 * ends a broadcast storm. A packet that the controller delivers itself skips the rest of its way. A
 * failed switch disconnects, and returns with empty tables.
 *
 * <p>A switch holds up to 65,536 groups, in chains of up to 4, and a rule up to 4,000 actions. A
 * rule is reported back in one form for each meaning. Rewriting a header updates IPv4's checksum,
 * but not those of TCP, UDP or ICMP. A controller that checks links both ways leaves a one-way link
 * unused.
 */
public final class ControlledNetwork implements AutoCloseable {
  private static final String SCHEME = "the controller's";

  /** A broadcast crosses every switch, so one for each pair would take cubic time. */
  private static final int MOST_HOSTS_THAT_BROADCAST = 64;

  /**
   * What the controller has made of the network.
   *
   * @param took from the first connection to the last change of a rule
   */
  public record Programming(int switches, long rules, Duration took) {}

  private final Network network;
  private final ControlPlane plane;
  private final ControllerSettings settings;
  private final Consumer<String> notes;
  private final Progress progress;

  /** Builds the switches and hosts, but does not connect them yet. */
  public ControlledNetwork(
      Topology topology,
      Hardware hardware,
      ControllerSettings settings,
      Consumer<String> notes,
      Progress progress) {
    this.settings = settings;
    this.notes = notes;
    this.progress = progress;
    network = new Network(Wiring.of(topology, notes), hardware);
    if (settings.staticArp()) {
      network.cabling().hosts().forEach(Host::useStaticArp);
    }
    if (network.cabling().hosts().size() > MOST_HOSTS_THAT_BROADCAST) {
      network.cabling().hosts().forEach(Host::askDirectly);
    }
    plane = new ControlPlane(settings);
  }

  /**
   * Connects the switches, and waits until the controller has programmed them. If it has done only
   * a part at the time-out, there is a note, and the traffic will show what is missing.
   */
  public Programming awaitProgramming() {
    long start = System.nanoTime();
    plane.connect(network.cabling().switches());
    Optional<Shortfall> shortfall = readiness().awaitStart();
    synchronized (plane) {
      if (shortfall.filter(Shortfall::total).isPresent() && !network.hasDeliveredAny()) {
        throw plane.error(
            "has not programmed the network in %s: %s%s"
                .formatted(
                    settings.timeoutText(),
                    shortfall.get().description(),
                    network.refusals().map(refusals -> "; " + refusals).orElse("")));
      }
      shortfall.ifPresent(this::goOnDespite);
      Duration took = Duration.ofNanos(Math.max(0, network.changedAt() - start));
      return new Programming(network.cabling().switches().size(), network.ruleCount(), took);
    }
  }

  private Readiness readiness() {
    return new Readiness(network, plane, settings, progress);
  }

  private void goOnDespite(Shortfall shortfall) {
    notes.accept(
        "going on after %s without all of the controller's work: %s"
            .formatted(settings.timeoutText(), shortfall.description()));
  }

  /** The switches as hardware: the topology as it is wired, all classes, and no routes. */
  public Plan blankPlan(BufferModel buffers) {
    return Plan.unrouted(SCHEME, network.cabling().topology(), Request.DEFAULT)
        .withClasses(buffers, new ClassRule.Hops(Egress.CLASSES));
  }

  /** The routes and classes that the rules amount to now. It walks every pair of hosts. */
  public Plan installedPlan(BufferModel buffers) {
    readiness().exerciseEveryPair();
    Cabling cabling = network.cabling();
    RouteReader reader = new RouteReader(cabling.topology(), new DryRun(cabling));
    List<Host> hosts = cabling.hosts();
    for (int at = 0; at < hosts.size(); at++) {
      progress.report("reading the rules", at, hosts.size());
      plane.check();
      synchronized (plane) {
        reader.readTowards(hosts.get(at).node());
      }
    }
    if (!reader.isExact()) {
      notes.accept(
          "the rules miss some pairs of hosts, or do more than route by destination and choose"
              + " classes by port, so what is said of dependency cycles holds only for a part of them");
    }
    return new Plan(SCHEME, Metric.HOPS, reader.routes(), buffers, reader.classes());
  }

  /** Sends the traffic. After a failure it is the controller that reroutes, if anything does. */
  public Result run(BufferModel buffers, Settings run, Traffic traffic, Listener listener) {
    Failures failures = run.failures();
    RuleForwarding forwarding =
        new RuleForwarding(
            network,
            plane,
            settings.timeout(),
            engine ->
                new Outages(network.cabling(), plane)
                    .schedule(failures, engine, this::awaitRerouting));
    Settings plain = run.with(new Failures(failures.incidents(), OptionalLong.empty()));
    Result result =
        Emulator.run(blankPlan(buffers), forwarding, plain, traffic, listener, progress);
    plane.check();
    plane.linger();
    forwarding.report(notes);
    synchronized (plane) {
      network.refusals().ifPresent(notes);
    }
    return result;
  }

  private void awaitRerouting() {
    readiness().await().ifPresent(this::goOnDespite);
  }

  @Override
  public void close() {
    plane.close();
  }
}
