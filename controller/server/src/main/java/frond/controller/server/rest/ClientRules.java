package frond.controller.server.rest;

import frond.controller.api.Services;
import frond.controller.api.flow.ApplicationId;
import frond.controller.api.flow.FlowEntry;
import frond.controller.server.http.HttpError;
import frond.controller.server.json.FlowJson;
import frond.controller.server.json.FlowJson.State;
import frond.openflow.flow.FlowRule;
import frond.openflow.flow.Group;
import frond.openflow.net.DeviceId;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Lists and changes rules for clients. The switches are read each time, so counters are current.
 */
final class ClientRules {
  /** A rule on a switch, or a client's that is missing from it, with its application's name. */
  record Listed(DeviceId device, String owner, FlowEntry entry, State state) {
    String id() {
      return FlowJson.id(device, entry.rule());
    }
  }

  /** A rule that a client asks for. */
  record Posted(DeviceId device, String owner, FlowRule rule) {}

  /** One application's part of a request on one switch, and the rules that it replaces. */
  private record Batch(
      DeviceId device, ApplicationId application, List<FlowRule> added, List<FlowRule> replaced) {}

  private static final int MAX_RULES = 20_000;

  private final Access access;
  private final Owners owners;

  ClientRules(Access access, Owners owners) {
    this.access = access;
    this.owners = owners;
  }

  List<Listed> list(DeviceId device) {
    return access.ask(all -> list(all, device));
  }

  List<Listed> listAll() {
    return access.askAll(this::list).values().stream().flatMap(List::stream).toList();
  }

  private CompletableFuture<List<Listed>> list(Services all, DeviceId device) {
    return owners
        .recover(device)
        .thenCompose(known -> all.flows().getFlowEntries(device))
        .thenApply(held -> withPending(device, held, all.flows().getStatedRules(device)));
  }

  private List<Listed> withPending(
      DeviceId device, List<FlowEntry> held, Map<ApplicationId, List<FlowRule>> stated) {
    Map<FlowRule.Key, Listed> listed = new LinkedHashMap<>();
    held.forEach(entry -> listed.put(entry.rule().key(), listed(device, entry, State.ADDED)));
    stated.forEach(
        (application, rules) -> {
          for (FlowRule rule : owners.isClient(application) ? rules : List.<FlowRule>of()) {
            FlowEntry missing = new FlowEntry(application, rule, 0, 0, 0);
            listed.computeIfAbsent(rule.key(), key -> listed(device, missing, State.PENDING_ADD));
          }
        });
    return List.copyOf(listed.values());
  }

  private Listed listed(DeviceId device, FlowEntry entry, State state) {
    return new Listed(device, owners.nameOf(entry.application()), entry, state);
  }

  /** All or nothing: if a switch refuses, every switch gets its former rules back. */
  void add(List<Posted> flows) {
    Map<DeviceId, List<Posted>> byDevice =
        flows.stream()
            .collect(
                Collectors.groupingBy(Posted::device, LinkedHashMap::new, Collectors.toList()));
    access.exclusively(
        () -> {
          List<Batch> batches = new ArrayList<>();
          byDevice.forEach((device, posted) -> batches.addAll(check(device, posted)));
          try {
            apply(batches);
          } finally {
            byDevice.keySet().forEach(this::saveNames);
          }
        });
  }

  private Collection<Batch> check(DeviceId device, List<Posted> posted) {
    requireGroups(
        device, posted.stream().flatMap(flow -> flow.rule().treatment().groups().stream()));
    Map<FlowRule.Key, Listed> held = new HashMap<>();
    list(device).forEach(flow -> held.put(flow.entry().rule().key(), flow));
    Map<FlowRule.Key, Posted> added = new HashMap<>();
    Map<String, Batch> batches = new LinkedHashMap<>();
    for (Posted flow : posted) {
      Batch batch = batches.computeIfAbsent(flow.owner(), owner -> emptyBatch(device, owner));
      if (!added.computeIfAbsent(flow.rule().key(), key -> flow).equals(flow)) {
        throw HttpError.badRequest(
            "two different rules for " + device + " have the same table, priority and match");
      }
      Listed old = held.remove(flow.rule().key());
      if (old != null && !old.entry().application().equals(batch.application())) {
        throw new HttpError(409, old.owner() + " has a rule of that table, priority and match");
      }
      batch.added().add(flow.rule());
      Stream.ofNullable(old).forEach(same -> batch.replaced().add(same.entry().rule()));
    }
    long kept =
        access.read(
            all ->
                held.values().stream()
                    .filter(f -> owners.isClient(f.entry().application()))
                    .count());
    if (kept + added.size() > MAX_RULES) {
      throw HttpError.badRequest("at most %,d rules can be added to a switch".formatted(MAX_RULES));
    }
    return batches.values();
  }

  private Batch emptyBatch(DeviceId device, String owner) {
    ApplicationId application = access.read(all -> owners.register(owner));
    return new Batch(device, application, new ArrayList<>(), new ArrayList<>());
  }

  /** The groups that a new rule or bucket names must be there, and stay there. */
  void requireGroups(DeviceId device, Stream<Long> named) {
    Set<Long> needed = named.collect(Collectors.toSet());
    needed.forEach(ClientRules::requireUnreserved);
    if (!needed.isEmpty()) {
      access.ask(all -> all.groups().getGroups(device)).stream()
          .map(Group::id)
          .forEach(needed::remove);
    }
    if (!needed.isEmpty()) {
      throw HttpError.badRequest(device + " has no group " + needed.iterator().next());
    }
  }

  static void requireUnreserved(long group) {
    if (ApplicationId.isReservedGroup(group)) {
      throw new HttpError(
          403, "the group " + group + " is among 0x40000000 to 0x7fffffff, which the plan keeps");
    }
  }

  private void apply(List<Batch> batches) {
    List<Batch> begun = new ArrayList<>();
    try {
      for (Batch batch : batches) {
        begun.add(batch);
        access.ask(
            all -> all.flows().applyFlowRules(batch.application(), batch.device(), batch.added()));
      }
    } catch (HttpError refused) {
      begun.forEach(this::undo);
      throw refused;
    }
  }

  private void undo(Batch batch) {
    Set<FlowRule.Key> restored =
        batch.replaced().stream().map(FlowRule::key).collect(Collectors.toSet());
    List<FlowRule> fresh =
        batch.added().stream().filter(rule -> !restored.contains(rule.key())).toList();
    access.attempt(all -> all.flows().removeFlowRules(batch.application(), batch.device(), fresh));
    access.attempt(
        all -> all.flows().applyFlowRules(batch.application(), batch.device(), batch.replaced()));
  }

  /** An id that no rule has is passed over, as its rule may just have expired. */
  void remove(Map<DeviceId, Set<String>> ids) {
    access.exclusively(
        () -> {
          List<Listed> doomed = new ArrayList<>();
          ids.forEach(
              (device, wanted) ->
                  list(device).stream()
                      .filter(flow -> wanted.contains(flow.id()))
                      .forEach(doomed::add));
          remove(doomed);
        });
  }

  private void remove(List<Listed> doomed) {
    access.run(all -> doomed.forEach(flow -> owners.requireChangeable(flow.entry().application())));
    Map<DeviceId, Map<ApplicationId, List<FlowRule>>> batches =
        doomed.stream()
            .collect(
                Collectors.groupingBy(
                    Listed::device,
                    Collectors.groupingBy(
                        flow -> flow.entry().application(),
                        Collectors.mapping(flow -> flow.entry().rule(), Collectors.toList()))));
    batches.forEach(
        (device, byOwner) -> {
          byOwner.forEach(
              (owner, rules) ->
                  access.ask(all -> all.flows().removeFlowRules(owner, device, rules)));
          saveNames(device);
        });
  }

  /** A switch that is away loses them when it comes back. */
  void removeAllOf(ApplicationId application) {
    access.exclusively(
        () -> {
          access.run(all -> owners.requireChangeable(application));
          for (DeviceId device : access.read(all -> owners.devices())) {
            if (access.read(all -> all.devices().getDevice(device)).isPresent()) {
              remove(
                  list(device).stream()
                      .filter(flow -> flow.entry().application().equals(application))
                      .toList());
            } else if (access
                .read(all -> all.flows().getStatedRules(device))
                .containsKey(application)) {
              access.attempt(all -> all.flows().setFlowRules(application, device, List.of()));
              saveNames(device);
            }
          }
        });
  }

  void saveNames(DeviceId device) {
    access.attempt(all -> owners.recover(device).thenCompose(known -> owners.save(device)));
  }
}
