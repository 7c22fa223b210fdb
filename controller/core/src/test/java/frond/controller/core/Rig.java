package frond.controller.core;

import frond.controller.api.Services;
import frond.controller.api.SwitchException;
import frond.controller.api.flow.FlowEntry;
import frond.controller.api.net.Device;
import frond.controller.api.net.Port;
import frond.controller.api.net.PortStatistics;
import frond.openflow.flow.Action;
import frond.openflow.flow.FlowRule;
import frond.openflow.flow.Frame;
import frond.openflow.flow.Group;
import frond.openflow.net.ConnectPoint;
import frond.openflow.net.DeviceId;
import frond.openflow.net.DeviceLink;
import frond.openflow.net.MacAddress;
import frond.openflow.net.PortNumber;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ScheduledFuture;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.function.Predicate;
import java.util.stream.IntStream;

/** A core whose thread is the test's own, and whose timers fire only when they are told to. */
final class Rig {
  /** A switch that does at once what it is told, unless a test has it do otherwise. */
  static final class Switch implements Datapath {
    final Map<FlowRule.Key, OwnedRule> rules = new HashMap<>();
    final Map<Long, Group> groups = new HashMap<>();
    final List<String> writes = new ArrayList<>();
    final List<Frame> emitted = new ArrayList<>();
    Predicate<FlowRule> refuses = rule -> false;
    Predicate<FlowRule> ignores = rule -> false;
    boolean answers = true;
    Set<Group.Type> groupTypes = Set.of(Group.Type.SELECT);
    int roomForGroups = 8;
    int reads;
    int age;

    @Override
    public CompletableFuture<Void> write(List<OwnedRule> added, List<OwnedRule> removed) {
      for (OwnedRule owned : added) {
        writes.add("+" + owned.rule().table());
        if (!refuses.or(ignores).test(owned.rule())) {
          rules.put(owned.rule().key(), owned);
        }
      }
      for (OwnedRule owned : removed) {
        writes.add("-" + owned.rule().table());
        rules.remove(owned.rule().key(), owned);
      }
      return added.stream().map(OwnedRule::rule).anyMatch(refuses)
          ? CompletableFuture.failedFuture(new SwitchException("TABLE_FULL"))
          : CompletableFuture.completedFuture(null);
    }

    @Override
    public CompletableFuture<List<FlowEntry>> readRules() {
      reads++;
      return answers
          ? CompletableFuture.completedFuture(
              rules.values().stream()
                  .map(owned -> new FlowEntry(owned.application(), owned.rule(), 0, 0, age))
                  .toList())
          : CompletableFuture.failedFuture(new SwitchException("no reply"));
    }

    @Override
    public CompletableFuture<Void> writeGroups(
        List<Group> added, List<Group> modified, List<Group> removed) {
      if (groups.size() + added.size() > roomForGroups) {
        return CompletableFuture.failedFuture(new SwitchException("OUT_OF_GROUPS"));
      }
      added.forEach(group -> put("+group", group));
      modified.forEach(group -> put("~group", group));
      removed.forEach(group -> writes.add(groups.remove(group.id()) == null ? "absent" : "-group"));
      return CompletableFuture.completedFuture(null);
    }

    private void put(String how, Group group) {
      writes.add(how);
      groups.put(group.id(), group);
    }

    @Override
    public CompletableFuture<List<Group>> readGroups() {
      return CompletableFuture.completedFuture(List.copyOf(groups.values()));
    }

    @Override
    public CompletableFuture<Set<Group.Type>> readGroupTypes() {
      return CompletableFuture.completedFuture(groupTypes);
    }

    @Override
    public CompletableFuture<List<PortStatistics>> readPortStatistics() {
      return CompletableFuture.completedFuture(List.of());
    }

    @Override
    public void emit(PortNumber in, List<Action> actions, Frame frame) {
      emitted.add(frame);
    }

    List<FlowRule> held() {
      return rules.values().stream().map(OwnedRule::rule).toList();
    }
  }

  final List<String> log = new ArrayList<>();
  private final Queue<Runnable> jobs = new ArrayDeque<>();
  private final List<Runnable> timers = new ArrayList<>();

  final Core core =
      new Core(
          new ScheduledThreadPoolExecutor(0) {
            @Override
            public ScheduledFuture<?> schedule(Runnable job, long delay, TimeUnit unit) {
              (delay == 0 ? jobs : timers).add(job);
              return null;
            }
          },
          (level, message) -> log.add(message));

  final Services services = core.services();

  /** A switch with ports 1 to 3. */
  Switch connect(long id) {
    return connect(id, new Switch());
  }

  Switch connect(long id, Switch datapath) {
    core.deviceConnected(
        new Device(new DeviceId(id), "", "", "", "", Instant.EPOCH),
        IntStream.rangeClosed(1, 3).mapToObj(number -> port(id, number, true)).toList(),
        datapath);
    return datapath;
  }

  static Port port(long device, long number, boolean enabled) {
    MacAddress mac = new MacAddress(0x0200_0000_0000L + (device << 8) + number);
    return new Port(new PortNumber(number), "eth" + number, mac, enabled, 1000);
  }

  static DeviceLink link(long a, long portA, long b, long portB) {
    return new DeviceLink(ConnectPoint.of(a, portA), ConnectPoint.of(b, portB));
  }

  /** Runs jobs until there is none. */
  void settle() {
    while (!jobs.isEmpty()) {
      jobs.remove().run();
    }
  }

  void fireTimers() {
    jobs.addAll(timers);
    timers.clear();
    settle();
  }
}
