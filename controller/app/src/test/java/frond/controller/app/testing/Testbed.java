package frond.controller.app.testing;

import frond.controller.api.Services;
import frond.controller.api.SwitchException;
import frond.controller.api.flow.FlowEntry;
import frond.controller.api.net.Device;
import frond.controller.api.net.Port;
import frond.controller.api.net.PortStatistics;
import frond.controller.api.packet.InboundPacket;
import frond.controller.app.RoutingApplication;
import frond.controller.app.RoutingStatus;
import frond.controller.app.fabric.VerifiedPlan;
import frond.controller.app.rules.InstalledRules;
import frond.controller.core.Core;
import frond.controller.core.Datapath;
import frond.controller.core.Datapath.OwnedRule;
import frond.openflow.fabric.Layout;
import frond.openflow.flow.Action;
import frond.openflow.flow.FlowRule;
import frond.openflow.flow.Frame;
import frond.openflow.flow.Group;
import frond.openflow.net.ConnectPoint;
import frond.openflow.net.DeviceId;
import frond.openflow.net.DeviceLink;
import frond.openflow.net.Host;
import frond.openflow.net.MacAddress;
import frond.openflow.net.PortNumber;
import frond.plan.request.Request;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** The application on switches in memory, which take their writes after random delays. */
public final class Testbed implements AutoCloseable {
  /** A frame that left by a port, and whether the controller sent it straight there. */
  public record Emitted(ConnectPoint port, Frame frame, boolean carried) {}

  public final List<String> log = new CopyOnWriteArrayList<>();
  public final List<Emitted> emitted = new CopyOnWriteArrayList<>();
  public final Set<DeviceId> refusing = ConcurrentHashMap.newKeySet();
  public final Map<DeviceId, Set<Group.Type>> groupTypes = new ConcurrentHashMap<>();

  /** A switch here takes no write until its future is complete. */
  public final Map<DeviceId, CompletableFuture<Void>> stalls = new ConcurrentHashMap<>();

  public final AtomicInteger changes = new AtomicInteger();
  public volatile int tableCount = 254;
  public volatile int room = Integer.MAX_VALUE; // for rules that name a destination, at each switch
  public volatile boolean stacksTags = true;
  public final List<Host> hosts;

  private final Layout layout;
  private final List<DeviceLink> links;
  private final Map<DeviceId, Map<FlowRule.Key, OwnedRule>> tables = new HashMap<>();
  private final Map<DeviceId, Map<Long, Group>> groups = new HashMap<>();

  private final Random random = new Random(1);
  private volatile Runnable afterEachChange = () -> {};
  private ScheduledExecutorService executor;
  private Core core;
  private RoutingApplication application;

  public Testbed(Layout layout) {
    this.layout = layout;
    hosts = layout.stations().stream().map(Layout.Station::host).toList();
    links =
        new CopyOnWriteArrayList<>(
            layout.cables().stream().flatMap(link -> Stream.of(link, link.reversed())).toList());
    layout.bridges().forEach(bridge -> tables.put(bridge.device(), new HashMap<>()));
    layout.bridges().forEach(bridge -> groups.put(bridge.device(), new HashMap<>()));
  }

  /** Starts a controller, in place of any other. The switches keep their rules. */
  public Testbed start(Request settings) {
    close();
    executor = Executors.newSingleThreadScheduledExecutor();
    core = new Core(executor, (level, message) -> log.add(message));
    application = RoutingApplication.start(core.services(), settings, Optional.empty());
    return this;
  }

  public RoutingApplication application() {
    return application;
  }

  public Testbed connectAll() {
    layout.bridges().forEach(bridge -> connect(bridge.device()));
    return this;
  }

  public void connect(DeviceId id) {
    List<Port> ports =
        Stream.concat(links.stream().map(DeviceLink::src), hosts.stream().map(Host::location))
            .filter(point -> point.device().equals(id))
            .map(point -> port(point, true))
            .toList();
    Device device = new Device(id, "", "", "", "", Instant.EPOCH);
    provider(
        feed -> {
          feed.deviceConnected(device, ports, new Switch(id, feed));
          links.stream().filter(link -> link.src().device().equals(id)).forEach(feed::linkDetected);
        });
  }

  /** Takes a cable out, and tells the controller. */
  public void cut(DeviceLink link) {
    provider(
        feed -> {
          links.removeAll(List.of(link, link.reversed()));
          feed.portUpdated(link.src().device(), port(link.src(), false));
        });
  }

  public void mend(DeviceLink link) {
    provider(
        feed -> {
          links.addAll(List.of(link, link.reversed()));
          feed.portUpdated(link.src().device(), port(link.src(), true));
          feed.linkDetected(link);
        });
  }

  private static Port port(ConnectPoint point, boolean enabled) {
    return new Port(point.port(), "", new MacAddress(2L << 40), enabled, 0);
  }

  /** Runs something on the controller's thread, and waits for it. */
  public void provider(Consumer<Core> job) {
    CompletableFuture.runAsync(() -> job.accept(core), executor).join();
  }

  public void afterEachChange(Runnable check) {
    afterEachChange = check;
  }

  /** For the controller's thread only. */
  public Dataplane dataplane() {
    return new Dataplane(
        id -> tables.get(id).values().stream().map(OwnedRule::rule).toList(),
        id -> groups.get(id).values(),
        links);
  }

  /** The plan in force, once it has this many links and no rules are on their way. */
  public VerifiedPlan awaitPlan(int linkCount) {
    await(
        () -> {
          RoutingStatus status = application.status().join();
          return Set.of(RoutingStatus.State.DRAINING, RoutingStatus.State.SETTLED)
                  .contains(status.state())
              && status.installed().orElseThrow().verified().fabric().links().size()
                  == 2 * linkCount;
        });
    return application.status().join().installed().orElseThrow().verified();
  }

  public void await(BooleanSupplier condition) {
    long deadline = System.nanoTime() + Duration.ofSeconds(60).toNanos();
    while (!condition.getAsBoolean()) {
      if (System.nanoTime() > deadline) {
        throw new AssertionError("gave up waiting; the log: " + log);
      }
      LockSupport.parkNanos(2_000_000);
    }
  }

  public void send(Host from, MacAddress to) {
    provider(
        feed ->
            run(from.location(), Frame.of(to, from.mac(), Frame.EXPERIMENTAL, new byte[8]), feed));
  }

  private void run(ConnectPoint in, Frame frame, Core feed) {
    Dataplane.Packet packet =
        dataplane().send(new Host(frame.source(), in, List.of()), frame.destination());
    Dataplane.exits(packet, frame.destination()).stream()
        .filter(port -> port.port().isPhysical())
        .forEach(port -> emitted.add(new Emitted(port, frame, false)));
    packet
        .all()
        .flatMap(each -> each.punted(frame).stream())
        .toList()
        .forEach(feed::packetReceived);
  }

  /** Has every host speak, and then send to every other, and waits for the rules. */
  public void introduceAll() {
    hosts.forEach(host -> send(host, MacAddress.BROADCAST));
    for (Host from : hosts) {
      hosts.stream().filter(to -> !to.equals(from)).forEach(to -> send(from, to.mac()));
    }
    await(() -> application.status().join().state() != RoutingStatus.State.INSTALLING);
  }

  @Override
  public void close() {
    if (executor != null) {
      application.close();
      executor.shutdownNow();
    }
  }

  private final class Switch implements Datapath {
    private final DeviceId id;
    private final Core owner;
    private final Services services;
    private CompletableFuture<Void> lastWrite = CompletableFuture.completedFuture(null);

    Switch(DeviceId id, Core owner) {
      this.id = id;
      this.owner = owner;
      services = owner.services();
    }

    @Override
    public CompletableFuture<Void> write(List<OwnedRule> added, List<OwnedRule> removed) {
      if (refusing.contains(id)
          || added.stream().anyMatch(owned -> owned.rule().table() >= tableCount)) {
        return CompletableFuture.failedFuture(new SwitchException("TABLE_FULL"));
      }
      AtomicBoolean full = new AtomicBoolean();
      return later(
              () -> {
                for (OwnedRule owned : added) {
                  if (hasRoomFor(owned)) {
                    change(() -> tables.get(id).put(owned.rule().key(), owned));
                  } else {
                    full.set(true);
                  }
                }
                removed.forEach(owned -> change(() -> tables.get(id).remove(owned.rule().key())));
              })
          .thenRun(
              () -> {
                if (full.get()) {
                  throw new SwitchException("TABLE_FULL");
                }
              });
    }

    @Override
    public CompletableFuture<Void> writeGroups(
        List<Group> added, List<Group> modified, List<Group> removed) {
      return later(
          () -> {
            Stream.concat(added.stream(), modified.stream())
                .forEach(group -> change(() -> groups.get(id).put(group.id(), group)));
            removed.forEach(group -> change(() -> groups.get(id).remove(group.id())));
          });
    }

    private boolean hasRoomFor(OwnedRule owned) {
      InstalledRules with =
          new InstalledRules(
              Stream.concat(tables.get(id).values().stream(), Stream.of(owned))
                  .map(OwnedRule::rule)
                  .toList(),
              List.of());
      return new HashSet<>(with.destinations()).size() <= room;
    }

    private CompletableFuture<Void> later(Runnable writing) {
      CompletableFuture<Void> due = new CompletableFuture<>();
      services.thread().after(Duration.ofMillis(random.nextInt(20)), () -> due.complete(null));
      lastWrite =
          CompletableFuture.allOf(lastWrite, due, stalls.getOrDefault(id, due)).thenRun(writing);
      return lastWrite;
    }

    @Override
    public CompletableFuture<List<Group>> readGroups() {
      return lastWrite.thenApply(written -> List.copyOf(groups.get(id).values()));
    }

    @Override
    public CompletableFuture<Set<Group.Type>> readGroupTypes() {
      return CompletableFuture.completedFuture(
          groupTypes.getOrDefault(id, Set.of(Group.Type.values())));
    }

    private void change(Runnable change) {
      change.run();
      changes.incrementAndGet();
      afterEachChange.run();
    }

    @Override
    public CompletableFuture<List<FlowEntry>> readRules() {
      return lastWrite.thenApply(
          written ->
              tables.get(id).values().stream()
                  .map(owned -> new FlowEntry(owned.application(), owned.rule(), 0, 0, 0))
                  .toList());
    }

    @Override
    public CompletableFuture<List<PortStatistics>> readPortStatistics() {
      return CompletableFuture.completedFuture(List.of());
    }

    @Override
    public void emit(PortNumber in, List<Action> actions, Frame frame) {
      ConnectPoint from = new ConnectPoint(id, in);
      for (PortNumber port : Action.outputs(actions.stream()).toList()) {
        if (port.equals(PortNumber.TABLE)) {
          services.thread().execute(() -> run(from, frame, owner));
        } else if (!port.equals(PortNumber.CONTROLLER)) {
          emitted.add(new Emitted(new ConnectPoint(id, port), frame, true));
        } else if (stacksTags) {
          services
              .thread()
              .execute(
                  () ->
                      owner.packetReceived(new InboundPacket(from, frame.withTag(Frame.VLAN), 0)));
        }
      }
    }
  }
}
