package frond.controller.app.hosts;

import frond.controller.api.DeviceService;
import frond.controller.api.HostService;
import frond.controller.api.LinkService;
import frond.controller.api.Services;
import frond.controller.app.rules.CompiledPlan;
import frond.controller.app.rules.InstalledRules;
import frond.controller.app.rules.Pipeline;
import frond.openflow.flow.FlowRule;
import frond.openflow.net.ConnectPoint;
import frond.openflow.net.DeviceId;
import frond.openflow.net.Host;
import frond.openflow.net.MacAddress;
import frond.openflow.net.PortNumber;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Consumer;

/** The rules that depend on where hosts are, and on whom they talk to. */
public final class EdgeRules {
  private final Services services;
  private final Consumer<DeviceId> onChange;
  private final HostNumbers numbers;
  private final Destinations destinations;

  /**
   * Ports at which a link was found. Each counts as one until it goes down or a host speaks there,
   * since a switch that has lost its controller still sends packets in transit.
   */
  private final Map<DeviceId, Set<PortNumber>> linkPorts = new HashMap<>();

  /** {@code onChange} hears of each switch whose rules should be stated anew. */
  public EdgeRules(Services services, Consumer<DeviceId> onChange) {
    this.services = services;
    this.onChange = onChange;
    numbers = new HostNumbers(services.hosts());
    destinations = new Destinations(services, onChange);
    services.hosts().addListener(this::hostChanged);
    services.links().addListener(this::linkChanged);
    services.devices().addListener(this::deviceChanged);
  }

  HostNumbers numbers() {
    return numbers;
  }

  Destinations destinations() {
    return destinations;
  }

  private void hostChanged(HostService.Event event) {
    if (event.type() != HostService.Change.HOST_UPDATED) {
      ConnectPoint at = event.host().location();
      if (event.type() != HostService.Change.HOST_REMOVED) {
        linkPortsOf(at.device()).remove(at.port());
      }
      onChange.accept(at.device());
      onChange.accept(event.previousLocation().device());
      destinations.hostChanged(event.host().mac());
    }
  }

  private void linkChanged(LinkService.Event event) {
    ConnectPoint end = event.link().src();
    if (event.type() == LinkService.Change.LINK_ADDED
        && linkPortsOf(end.device()).add(end.port())) {
      onChange.accept(end.device());
    }
  }

  private void deviceChanged(DeviceService.Event event) {
    DeviceId device = event.device();
    if (event.type() == DeviceService.Change.DEVICE_REMOVED) {
      linkPorts.remove(device);
      destinations.forget(device);
    } else if (event.type() == DeviceService.Change.PORTS_UPDATED) {
      linkPortsOf(device)
          .removeIf(port -> !services.devices().isEnabled(new ConnectPoint(device, port)));
      onChange.accept(device);
    }
  }

  private Set<PortNumber> linkPortsOf(DeviceId device) {
    return linkPorts.computeIfAbsent(device, first -> new HashSet<>());
  }

  /** Takes over what an earlier run's rules say of a switch's hosts and ports. */
  public void inherit(DeviceId device, InstalledRules found) {
    linkPortsOf(device).addAll(found.linkPorts());
    for (InstalledRules.Delivery host : found.deliveries()) {
      numbers.restore(host.mac(), host.number());
      services.hosts().restoreHost(host.mac(), new ConnectPoint(device, host.port()));
    }
    found.destinations().forEach(address -> destinations.restore(device, address));
  }

  /** The rules that let packets into a switch and out to its hosts, under all these plans. */
  public List<FlowRule> atPorts(DeviceId device, List<CompiledPlan> live) {
    Set<PortNumber> links = new TreeSet<>(linkPortsOf(device));
    live.forEach(plan -> links.addAll(plan.linkPorts(device)));
    List<FlowRule> rules = new ArrayList<>();
    links.forEach(port -> rules.add(Pipeline.admitLink(port)));
    rules.add(
        Pipeline.deliverFloods(
            services.topology().getEdgePorts(device).stream()
                .filter(port -> !links.contains(port))
                .toList()));
    for (Host host : services.hosts().getConnectedHosts(device)) {
      rules.add(Pipeline.admit(host));
      for (CompiledPlan plan : live) {
        plan.addressAt(host.location(), numbers.of(host.mac()))
            .ifPresent(address -> rules.add(Pipeline.deliver(host, address)));
      }
    }
    return rules;
  }

  /** The rules that put a switch's new packets under a plan. */
  public List<FlowRule> stamps(DeviceId device, CompiledPlan plan) {
    List<FlowRule> rules = new ArrayList<>(List.of(plan.stampMulticast()));
    destinations.at(device).forEach(address -> stamp(device, plan, address).ifPresent(rules::add));
    return rules;
  }

  /** Empty for a host that the plan does not reach. */
  Optional<FlowRule> stamp(DeviceId device, CompiledPlan plan, MacAddress address) {
    return services
        .hosts()
        .getHost(address)
        .map(host -> plan.stampFor(device, host, numbers.of(address)))
        .orElseGet(() -> Optional.of(plan.stampUnknown(address)));
  }
}
