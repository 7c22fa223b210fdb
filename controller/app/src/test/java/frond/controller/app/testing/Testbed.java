package frond.controller.app.testing;

import frond.controller.api.Services;
import frond.controller.api.SwitchException;
import frond.controller.api.flow.FlowEntry;
import frond.controller.api.net.Device;
import frond.controller.api.net.Port;
import frond.controller.api.net.PortStatistics;
import frond.controller.api.packet.InboundPacket;
import frond.controller.api.packet.NeighbourMessage;
import frond.controller.app.RoutingApplication;
import frond.controller.app.RoutingStatus;
import frond.controller.app.fabric.VerifiedPlan;
import frond.controller.core.Core;
import frond.controller.core.Datapath;
import frond.controller.core.Datapath.OwnedRule;
import frond.openflow.fabric.Layout;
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
import java.nio.ByteBuffer;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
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
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** The application on switches in memory, which take their writes after random delays. */
public final class Testbed implements AutoCloseable {
  /** A frame that the controller sent out of a port. */
  public record Emitted(ConnectPoint port, Frame frame) {}

  public final List<String> log = new CopyOnWriteArrayList<>();
  public final List<Emitted> emitted = new CopyOnWriteArrayList<>();
  public final Set<DeviceId> refusing = ConcurrentHashMap.newKeySet();
  public final Map<DeviceId, Set<Group.Type>> groupTypes = new ConcurrentHashMap<>();

  /** A switch here takes no write until its future is complete. */
  public final Map<DeviceId, CompletableFuture<Void>> stalls = new ConcurrentHashMap<>();

  public final AtomicInteger changes = new AtomicInteger();
  public volatile int tableCount = 254;
  public final List<Host> hosts;

  private final Layout layout;
  private final List<DeviceLink> links;
  private final Map<DeviceId, Map<FlowRule.Key, OwnedRule>> tables = new HashMap<>();
  private final Map<DeviceId, Map<Long, Group>> groups = new HashMap<>();
  private final Map<List<Object>, MacAddress> caches = new ConcurrentHashMap<>();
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

  public void send(Host from, Frame frame) {
    provider(feed -> feed.packetReceived(new InboundPacket(from.location(), frame)));
  }

  /** Has every host ask for every other by ARP, and waits for the answers. */
  public void resolveAll() {
    for (Host asker : hosts) {
      for (Host target : hosts.stream().filter(other -> !other.equals(asker)).toList()) {
        send(asker, arp(asker, 1, target.addresses().get(0).bytes()));
        await(() -> cached(asker, target) != null);
      }
    }
  }

  /** What one host's ARP cache has for another. */
  public MacAddress cached(Host holder, Host target) {
    return caches.get(List.of(holder.mac(), target.addresses().get(0)));
  }

  public static Frame arp(Host from, int operation, byte[] target) {
    ByteBuffer out = ByteBuffer.allocate(28).putLong(0x0001_0800_0604_0000L | operation);
    out.put(from.mac().bytes()).put(from.addresses().get(0).bytes()).put(new byte[6]).put(target);
    return Frame.of(MacAddress.BROADCAST, from.mac(), Frame.ARP, out.array());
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
      return later(
          () -> {
            added.forEach(owned -> change(() -> tables.get(id).put(owned.rule().key(), owned)));
            removed.forEach(owned -> change(() -> tables.get(id).remove(owned.rule().key())));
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
    public void emit(List<PortNumber> ports, Frame frame) {
      for (PortNumber port : ports) {
        ConnectPoint point = new ConnectPoint(id, port);
        emitted.add(new Emitted(point, frame));
        hosts.stream().filter(host -> host.location().equals(point)).forEach(h -> hear(h, frame));
      }
    }

    private void hear(Host host, Frame frame) {
      NeighbourMessage message = NeighbourMessage.in(frame).orElse(null);
      if (message instanceof NeighbourMessage.Answer answer) {
        caches.put(List.of(host.mac(), answer.sender()), MacAddress.at(frame.payload(), 8));
      } else if (message instanceof NeighbourMessage.Question question
          && host.addresses().contains(question.target())) {
        InboundPacket reply = new InboundPacket(host.location(), arp(host, 2, new byte[4]));
        services.thread().execute(() -> owner.packetReceived(reply));
      }
    }
  }
}
