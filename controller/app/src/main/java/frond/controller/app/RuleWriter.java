package frond.controller.app;

import frond.controller.api.Futures;
import frond.controller.api.Services;
import frond.controller.api.flow.ApplicationId;
import frond.controller.app.rules.InstalledRules;
import frond.openflow.net.DeviceId;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Predicate;

/** States switches' rules and groups to the services, and logs what the switches refuse. */
final class RuleWriter {
  private final Services services;
  private final ApplicationId application;
  private final Function<DeviceId, Optional<InstalledRules>> rulesFor;
  private final Map<DeviceId, List<Consumer<Boolean>>> stale =
      new LinkedHashMap<>(); // with who waits
  private final Map<DeviceId, Integer> unconfirmed = new HashMap<>();

  /** {@code rulesFor} is empty for a switch that must be left alone. */
  RuleWriter(
      Services services,
      ApplicationId application,
      Function<DeviceId, Optional<InstalledRules>> rulesFor) {
    this.services = services;
    this.application = application;
    this.rulesFor = rulesFor;
  }

  /** Whether any of the switches that count has rules on their way. */
  boolean isBusy(Predicate<DeviceId> counts) {
    return unconfirmed.keySet().stream().anyMatch(counts) || !stale.isEmpty();
  }

  /** Restates a switch's rules soon, once for all the changes that come together. */
  void refresh(DeviceId device) {
    refresh(device, taken -> {});
  }

  /** The same, and tells whether the switch took them. */
  void refresh(DeviceId device, Consumer<Boolean> taken) {
    if (stale.isEmpty()) {
      services
          .thread()
          .execute(() -> List.copyOf(stale.keySet()).forEach(d -> write(d, false, done -> {})));
    }
    stale.computeIfAbsent(device, first -> new ArrayList<>()).add(taken);
  }

  /** Restates these switches' rules now, reads them back, and tells of each one's outcome. */
  void write(Set<DeviceId> devices, Confirmations confirmations) {
    devices.forEach(device -> write(device, true, taken -> confirmations.answered(device, taken)));
    confirmations.proceed();
  }

  private void finished(DeviceId device) {
    unconfirmed.computeIfPresent(device, (same, writes) -> writes == 1 ? null : writes - 1);
  }

  private void write(DeviceId device, boolean readBack, Consumer<Boolean> asker) {
    List<Consumer<Boolean>> waiting = Objects.requireNonNullElse(stale.remove(device), List.of());
    Consumer<Boolean> taken =
        asker.andThen(outcome -> waiting.forEach(other -> other.accept(outcome)));
    Optional<InstalledRules> rules = rulesFor.apply(device);
    if (rules.isEmpty()) {
      services.thread().execute(() -> taken.accept(false));
      return;
    }
    unconfirmed.merge(device, 1, Integer::sum);
    services.groups().setGroups(application, device, rules.get().groups());
    Futures.whenDone(
        readBack
            ? services.flows().setFlowRules(application, device, rules.get().rules())
            : services.flows().setFlowRulesUnread(application, device, rules.get().rules()),
        services.thread(),
        confirmed -> {
          finished(device);
          taken.accept(true);
        },
        reason -> {
          finished(device);
          // The application tells of a switch that is unfit for groups.
          if (services.devices().getDevice(device).isPresent()
              && !services.groups().getObstacle(device).equals(Optional.of(reason))) {
            services.log().warn("switch " + device + " did not take its rules: " + reason);
          }
          taken.accept(false);
        });
  }
}
