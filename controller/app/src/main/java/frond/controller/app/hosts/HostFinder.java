package frond.controller.app.hosts;

import frond.controller.api.RateLimit;
import frond.controller.api.Services;
import frond.controller.api.packet.NeighbourMessage;
import frond.openflow.flow.Frame;
import frond.openflow.net.ConnectPoint;
import frond.openflow.net.Host;
import frond.openflow.net.IpAddress;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;

/**
 * Finds who has an IP address by asking: first where it was last seen, then at every port for
 * hosts. Only a recent answer is believed, as hosts change addresses and places without a word.
 */
final class HostFinder {
  /** The host that has answered for an address. */
  record Owner(Host host, boolean router) {}

  private static final Duration BELIEVED = Duration.ofSeconds(5);
  private static final Duration STEP = Duration.ofMillis(250);
  private static final int STEPS = 12;
  private static final int MAX_WAITING_AT_PORT = 256;
  private static final int MAX_WAITING = 8192;
  private static final int MAX_ANSWERS = 100_000;

  private record Heard(Owner owner, long at) {}

  private record Waiter(ConnectPoint from, Consumer<Owner> found) {}

  private static final class Search {
    final List<Waiter> waiters = new ArrayList<>();
    int stepsLeft = STEPS;
    long floodedInEpoch = -1;
  }

  private final Services services;
  private final Edge edge;
  private final Map<IpAddress, Heard> answers = new LinkedHashMap<>();
  private final Map<IpAddress, Search> searches = new HashMap<>();
  private final Map<ConnectPoint, Integer> waitingAtPort = new HashMap<>();

  /** Packets for asking again, or a large network would drown in them while it is discovered. */
  private final RateLimit repeats = new RateLimit(5_000, 20_000);

  private int waiting;
  private long epoch; // counts changes of the topology, after which asking again may help

  HostFinder(Services services, Edge edge) {
    this.services = services;
    this.edge = edge;
    services.topology().addListener(event -> epoch++);
  }

  /**
   * Calls back, now or within three seconds, if a host that {@code from} reaches has the address.
   */
  void find(IpAddress address, ConnectPoint from, Consumer<Owner> found) {
    Heard heard = answers.get(address);
    Optional<Host> believed =
        Optional.ofNullable(heard)
            .filter(answer -> System.nanoTime() - answer.at() < BELIEVED.toNanos())
            .flatMap(answer -> services.hosts().getHost(answer.owner().host().mac()))
            .filter(host -> edge.connects(from, host.location()));
    if (heard != null && believed.isPresent()) {
      found.accept(new Owner(believed.get(), heard.owner().router()));
    } else {
      ask(address, from, found);
    }
  }

  /** The same, but only a new answer will do. */
  void ask(IpAddress address, ConnectPoint from, Consumer<Owner> found) {
    if (waiting >= MAX_WAITING || waitingAtPort.getOrDefault(from, 0) >= MAX_WAITING_AT_PORT) {
      return;
    }
    waiting++;
    waitingAtPort.merge(from, 1, Integer::sum);
    boolean isNew = !searches.containsKey(address);
    Search search = searches.computeIfAbsent(address, absent -> new Search());
    search.waiters.add(new Waiter(from, found));
    search.stepsLeft = STEPS;
    search.floodedInEpoch = -1;
    if (isNew) {
      List<Host> likely =
          services.hosts().getHostsByIp(address).stream()
              .filter(host -> edge.connects(from, host.location()))
              .toList();
      likely.forEach(host -> edge.send(host.location(), NeighbourMessage.probe(address)));
      if (likely.isEmpty()) {
        flood(address, search);
      }
      services.thread().after(STEP, () -> step(address, search));
    }
  }

  private void step(IpAddress address, Search search) {
    if (search.stepsLeft-- == 0) {
      List.copyOf(search.waiters).forEach(waiter -> release(address, search, waiter));
    }
    if (!search.waiters.isEmpty()) {
      int switches = services.topology().currentTopology().devices().size();
      if (search.floodedInEpoch < 0
          || (search.floodedInEpoch != epoch && repeats.admits(switches))) {
        flood(address, search);
      }
      services.thread().after(STEP, () -> step(address, search));
    }
  }

  private void flood(IpAddress address, Search search) {
    search.floodedInEpoch = epoch;
    Frame probe = NeighbourMessage.probe(address);
    List<ConnectPoint> covered = new ArrayList<>();
    for (Waiter waiter : search.waiters) {
      if (covered.stream().noneMatch(other -> edge.connects(other, waiter.from()))) {
        covered.add(waiter.from());
        edge.flood(waiter.from(), probe);
      }
    }
  }

  /** Takes a host's word that it has an address; true if another host answered for it last. */
  boolean heard(IpAddress address, Owner owner) {
    Heard before = answers.remove(address);
    answers.put(address, new Heard(owner, System.nanoTime()));
    if (answers.size() > MAX_ANSWERS) {
      answers.remove(answers.keySet().iterator().next());
    }
    Search search = searches.get(address);
    if (search != null) {
      for (Waiter waiter : List.copyOf(search.waiters)) {
        if (edge.connects(waiter.from(), owner.host().location())) {
          release(address, search, waiter);
          waiter.found().accept(owner);
        }
      }
    }
    return before != null && !before.owner().host().mac().equals(owner.host().mac());
  }

  private void release(IpAddress address, Search search, Waiter waiter) {
    search.waiters.remove(waiter);
    waiting--;
    waitingAtPort.computeIfPresent(waiter.from(), (port, count) -> count == 1 ? null : count - 1);
    if (search.waiters.isEmpty()) {
      searches.remove(address);
    }
  }
}
