package frond.controller.app;

import frond.controller.api.Futures;
import frond.controller.api.Services;
import frond.controller.api.flow.ApplicationId;
import frond.controller.app.rules.InstalledRules;
import frond.openflow.net.DeviceId;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;

/** States switches' rules and groups to the services, and logs what the switches refuse. */
final class RuleWriter {
  private final Services services;
  private final ApplicationId application;
  private final Function<DeviceId, Optional<InstalledRules>> rulesFor;
  private final Set<DeviceId> stale = new LinkedHashSet<>();
  private int unconfirmed;

  /** {@code rulesFor} is empty for a switch that must be left alone. */
  RuleWriter(
      Services services,
      ApplicationId application,
      Function<DeviceId, Optional<InstalledRules>> rulesFor) {
    this.services = services;
    this.application = application;
    this.rulesFor = rulesFor;
  }

  boolean isBusy() {
    return unconfirmed > 0 || !stale.isEmpty();
  }

  /** Restates a switch's rules soon, once for all the changes that come together. */
  void refresh(DeviceId device) {
    if (stale.isEmpty()) {
      services.thread().execute(() -> List.copyOf(stale).forEach(d -> write(d, taken -> {})));
    }
    stale.add(device);
  }

  /** Restates these switches' rules now, then reports which of the awaited ones failed. */
  void write(Set<DeviceId> devices, Set<DeviceId> awaited, Consumer<Set<DeviceId>> done) {
    Set<DeviceId> pending = new HashSet<>(awaited);
    Set<DeviceId> failed = new HashSet<>();
    for (DeviceId device : devices) {
      write(
          device,
          taken -> {
            if (pending.remove(device)) {
              if (!taken) {
                failed.add(device);
              }
              if (pending.isEmpty()) {
                done.accept(failed);
              }
            }
          });
    }
    if (awaited.isEmpty()) {
      done.accept(failed);
    }
  }

  private void write(DeviceId device, Consumer<Boolean> taken) {
    stale.remove(device);
    Optional<InstalledRules> rules = rulesFor.apply(device);
    if (rules.isEmpty()) {
      services.thread().execute(() -> taken.accept(false));
      return;
    }
    unconfirmed++;
    services.groups().setGroups(application, device, rules.get().groups());
    Futures.whenDone(
        services.flows().setFlowRules(application, device, rules.get().rules()),
        services.thread(),
        confirmed -> {
          unconfirmed--;
          taken.accept(true);
        },
        reason -> {
          unconfirmed--;
          // The application tells of a switch that is unfit for groups.
          if (services.devices().getDevice(device).isPresent()
              && !services.groups().getObstacle(device).equals(Optional.of(reason))) {
            services.log().warn("switch " + device + " did not take its rules: " + reason);
          }
          taken.accept(false);
        });
  }
}
