package frond.openflow.fabric;

import frond.openflow.net.DeviceId;
import frond.openflow.net.DeviceLink;
import frond.openflow.net.NetworkGraph;
import java.util.LinkedHashSet;
import java.util.Set;
import java.util.function.Predicate;

/** The switches that can take rules, and the links between different ones, both in order. */
public record Survey(Set<DeviceId> devices, Set<DeviceLink> links) {
  public static Survey of(NetworkGraph graph, Predicate<DeviceId> usable) {
    Set<DeviceId> devices = new LinkedHashSet<>();
    graph.devices().stream().filter(usable).forEachOrdered(devices::add);
    Set<DeviceLink> links = new LinkedHashSet<>();
    graph.links().stream()
        .filter(link -> usable.test(link.src().device()) && usable.test(link.dst().device()))
        .filter(link -> !link.src().device().equals(link.dst().device()))
        .forEachOrdered(links::add);
    return new Survey(devices, links);
  }
}
