package frond.controller.server.rest;

import static java.nio.charset.StandardCharsets.UTF_8;

import frond.controller.api.DeviceService;
import frond.controller.api.FlowRuleService;
import frond.controller.api.Futures;
import frond.controller.api.Services;
import frond.controller.api.SwitchException;
import frond.controller.api.flow.ApplicationId;
import frond.controller.api.flow.FlowEntry;
import frond.controller.server.http.HttpError;
import frond.openflow.flow.FlowRule;
import frond.openflow.flow.Group;
import frond.openflow.net.DeviceId;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Whose rules and groups are, by the names that clients use. A rule's cookie holds only a hash of
 * its application's name, and a group has no room for its "appCookie". So each switch keeps these
 * in {@link SwitchNotes}, from which a later run takes over all that was added through REST.
 *
 * <p>All calls belong on the controller's thread.
 */
@SuppressWarnings("FutureReturnValueIgnored") // the next request recovers again; saving only logs
final class Owners {
  static final String DEFAULT_APPLICATION = "org.onosproject.rest";

  private static final String OWN_PREFIX = "frond.";
  private static final String COOKIE_PREFIX = "cookie:0x";
  private static final Pattern COOKIE = Pattern.compile(COOKIE_PREFIX + "(\\p{XDigit}{1,16})");
  private static final String APPLICATION_NOTE = "a ";
  private static final Pattern GROUP_NOTE = Pattern.compile("g (\\d{1,10}) (\\w+)");
  private static final int MAX_APPLICATIONS = 256;
  private static final int MAX_NAME_BYTES = 255;

  private final Services services;
  private final FlowRuleService flows;
  private final ApplicationId notes;
  private final ApplicationId groups;
  private final Map<ApplicationId, String> clients = new HashMap<>();
  private final Map<DeviceId, Map<Long, String>> groupCookies = new HashMap<>();
  private final Map<DeviceId, CompletableFuture<Void>> recoveries = new HashMap<>();

  Owners(Services services) {
    this.services = services;
    flows = services.flows();
    notes = flows.registerApplication(OWN_PREFIX + "names");
    groups = flows.registerApplication(OWN_PREFIX + "groups");
    register(DEFAULT_APPLICATION);
    services
        .devices()
        .addListener(
            event -> {
              if (event.type() == DeviceService.Change.DEVICE_ADDED) {
                recover(event.device());
              }
            });
    flows.addListener(
        event -> {
          if (event.expired().stream().anyMatch(entry -> isClient(entry.application()))) {
            recover(event.device()).thenRun(() -> save(event.device()));
          }
        });
  }

  /** The application for new rules of this name, which is refused if it cannot have any. */
  ApplicationId register(String name) {
    ApplicationId application = ApplicationId.named(name);
    objection(name)
        .ifPresent(
            refusal -> {
              throw refusal;
            });
    clients.put(application, name);
    return flows.registerApplication(name);
  }

  private Optional<HttpError> objection(String name) {
    ApplicationId application = ApplicationId.named(name);
    if (name.startsWith(OWN_PREFIX)) {
      return Optional.of(forbidden(name));
    }
    if (name.isEmpty()
        || name.getBytes(UTF_8).length > MAX_NAME_BYTES
        || COOKIE.matcher(name).matches()) {
      return Optional.of(
          HttpError.badRequest("\"appId\" must be a name of 1 to " + MAX_NAME_BYTES + " bytes"));
    }
    if (!flows.getApplicationName(application).orElse(name).equals(name)) {
      return Optional.of(new HttpError(409, name + " has the cookie of " + nameOf(application)));
    }
    return isClient(application) || clients.size() <= MAX_APPLICATIONS
        ? Optional.empty()
        : Optional.of(
            HttpError.badRequest("there are " + MAX_APPLICATIONS + " applications already"));
  }

  boolean isClient(ApplicationId application) {
    return clients.containsKey(application);
  }

  String nameOf(ApplicationId application) {
    return flows
        .getApplicationName(application)
        .orElseGet(() -> COOKIE_PREFIX + Long.toHexString(application.cookie()));
  }

  /** The inverse of {@link #nameOf}, also for a name that this run has yet to meet. */
  static ApplicationId idOf(String name) {
    Matcher cookie = COOKIE.matcher(name);
    return cookie.matches()
        ? new ApplicationId(Long.parseUnsignedLong(cookie.group(1), 16))
        : ApplicationId.named(name);
  }

  void requireChangeable(ApplicationId application) {
    if (nameOf(application).startsWith(OWN_PREFIX)) {
      throw forbidden(nameOf(application));
    }
  }

  private static HttpError forbidden(String name) {
    return new HttpError(403, "the rules of " + name + " are frond's own, like those of the plan");
  }

  /** The application that holds the clients' groups. */
  ApplicationId groupOwner() {
    return groups;
  }

  /** The clients' groups on a switch: each id with its "appCookie". It may be changed. */
  Map<Long, String> groupCookies(DeviceId device) {
    return groupCookies.computeIfAbsent(device, absent -> new HashMap<>());
  }

  /** Every switch that has been connected in this run. */
  Set<DeviceId> devices() {
    return Set.copyOf(recoveries.keySet());
  }

  /** Done once what an earlier run left on the switch is known, and will be repaired if lost. */
  CompletableFuture<Void> recover(DeviceId device) {
    CompletableFuture<Void> recovery = recoveries.get(device);
    if (recovery == null || recovery.isCompletedExceptionally()) {
      recovery = flows.getFlowEntries(device).thenCompose(entries -> takeOver(device, entries));
      recoveries.put(device, recovery);
    }
    return recovery;
  }

  private CompletableFuture<Void> takeOver(DeviceId device, List<FlowEntry> entries) {
    List<FlowRule> pieces =
        entries.stream().filter(e -> e.application().equals(notes)).map(FlowEntry::rule).toList();
    Map<Long, String> cookies = new HashMap<>();
    for (String note : SwitchNotes.read(pieces)) {
      Matcher group = GROUP_NOTE.matcher(note);
      if (group.matches()) {
        cookies.put(Long.parseLong(group.group(1)), group.group(2));
      } else if (note.startsWith(APPLICATION_NOTE)) {
        Optional.of(note.substring(APPLICATION_NOTE.length()))
            .filter(name -> objection(name).isEmpty())
            .ifPresent(this::register);
      }
    }
    List<CompletableFuture<Void>> adoptions = new ArrayList<>();
    entries.stream()
        .map(FlowEntry::application)
        .distinct()
        .filter(application -> isClient(application) || application.equals(notes))
        .forEach(
            application -> adoptions.add(flows.applyFlowRules(application, device, List.of())));
    if (!cookies.isEmpty()) {
      adoptions.add(
          services.groups().getGroups(device).thenCompose(held -> adopt(device, held, cookies)));
    }
    return Futures.all(adoptions).thenCompose(adopted -> save(device));
  }

  private CompletableFuture<Void> adopt(
      DeviceId device, List<Group> held, Map<Long, String> noted) {
    List<CompletableFuture<Void>> adoptions = new ArrayList<>();
    for (Group group : held) {
      String cookie = noted.get(group.id());
      if (cookie != null && !ApplicationId.isReservedGroup(group.id())) {
        groupCookies(device).put(group.id(), cookie);
        adoptions.add(services.groups().putGroup(groups, device, group));
      }
    }
    return Futures.all(adoptions);
  }

  /** Brings a recovered switch's notes up to date. Rules work without them, so it never fails. */
  CompletableFuture<Void> save(DeviceId device) {
    Map<ApplicationId, List<FlowRule>> stated = flows.getStatedRules(device);
    List<FlowRule> pieces = new ArrayList<>();
    stated.forEach(
        (application, rules) -> {
          String name = clients.getOrDefault(application, DEFAULT_APPLICATION);
          if (!rules.isEmpty() && !name.equals(DEFAULT_APPLICATION)) {
            pieces.addAll(SwitchNotes.write(APPLICATION_NOTE + name));
          }
        });
    groupCookies(device)
        .forEach((id, cookie) -> pieces.addAll(SwitchNotes.write("g " + id + " " + cookie)));
    if (Set.copyOf(pieces).equals(Set.copyOf(stated.getOrDefault(notes, List.of())))) {
      return CompletableFuture.completedFuture(null);
    }
    return flows
        .setFlowRules(notes, device, pieces)
        .exceptionally(
            failure -> {
              if (services.devices().getDevice(device).isPresent()) {
                String why = SwitchException.reason(failure);
                services.log().warn("switch " + device + " will not keep its rules' names: " + why);
              }
              return null;
            });
  }
}
