package frond.controller.app.hosts;

import frond.controller.api.Services;
import frond.controller.api.packet.AddressClaim;
import frond.controller.api.packet.InboundPacket;
import frond.controller.app.rules.CompiledPlan;
import frond.controller.app.rules.Pipeline;
import frond.controller.app.rules.WireAddress;
import frond.openflow.flow.Action;
import frond.openflow.flow.Frame;
import frond.openflow.net.ConnectPoint;
import frond.openflow.net.DeviceId;
import frond.openflow.net.MacAddress;
import frond.openflow.net.PortNumber;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;

/**
 * Deals with the packets that no rule took. It has the missing rules made, and then gives the
 * packet back to its switch, so that even a first packet takes the plan's route and meets users'
 * rules on the way. Only where no plan reaches does the controller carry it.
 */
public final class HostAgent {
  /** The plans and rules on the switches. */
  public interface Switching {
    /** The plan that a switch's new packets follow, if any does. */
    Optional<CompiledPlan> stamping(DeviceId device);

    /** Brings a switch's rules up to date, and tells whether it took them. */
    void refresh(DeviceId device, Consumer<Boolean> taken);
  }

  private static final int MOST_WAITING = 8192;
  private static final int MOST_REMEMBERED = 1024;
  private static final int MOST_RETURNS = 32;
  private static final List<Action> BY_RULES = List.of(new Action.Output(PortNumber.TABLE));

  private final Services services;
  private final EdgeRules edge;
  private final Switching switching;
  private final Courier courier;
  private final TagCheck tags;

  /** How often each has come again. One that keeps coming has met a rule that is not frond's. */
  private final Map<InboundPacket, Integer> givenBack = new LinkedHashMap<>();

  private int waiting;

  public HostAgent(Services services, EdgeRules edge, Switching switching) {
    this.services = services;
    this.edge = edge;
    this.switching = switching;
    courier = new Courier(services);
    tags = new TagCheck(services);
  }

  public void start() {
    services.packets().addListener(this::received);
  }

  private void received(InboundPacket packet) {
    ConnectPoint from = packet.receivedFrom();
    Frame frame = packet.frame();
    boolean fromHost =
        services
            .hosts()
            .getHost(frame.source())
            .filter(host -> host.location().equals(from))
            .isPresent();
    switch (packet.table()) {
      case Pipeline.ENTRY -> {
        if (fromHost && frame.destination().isMulticast() && AddressClaim.in(frame).isPresent()) {
          relayBeyondTree(from, frame);
        }
      }
      case Pipeline.ADMIT, Pipeline.STAMP -> {
        if (fromHost) {
          tags.check(from, frame.tagCount());
          forward(packet);
        } else if (isSteered(packet)) {
          forward(packet);
        }
      }
      case Pipeline.DELIVER ->
          // It has crossed the network, and its host has just come or gone.
          WireAddress.of(frame.destination())
              .flatMap(address -> edge.numbers().owner(address.host()))
              .ifPresent(owner -> courier.carry(from, frame.withoutTag().to(owner)));
      default -> {}
    }
  }

  /** Whether a user's rule has sent it over a link, for frond to route from there. */
  private boolean isSteered(InboundPacket packet) {
    return packet.table() == Pipeline.STAMP
        && services.hosts().getHost(packet.frame().destination()).isPresent()
        && services.links().getEgressLink(packet.receivedFrom()).isPresent();
  }

  /** Hosts give up on ARP within seconds, which may be less than a plan for new switches takes. */
  private void relayBeyondTree(ConnectPoint from, Frame frame) {
    switching
        .stamping(from.device())
        .map(plan -> plan.verified().graph())
        .ifPresent(
            spanned ->
                courier.flood(
                    from,
                    frame,
                    services.topology().currentTopology().clusterOf(from.device()).stream()
                        .filter(device -> !spanned.connects(from.device(), device))
                        .toList()));
  }

  private void forward(InboundPacket packet) {
    ConnectPoint from = packet.receivedFrom();
    Frame frame = packet.frame();
    if (!askForRules(from.device(), frame)) {
      courier.carry(from, frame);
      return;
    }
    Integer returns = givenBack.computeIfPresent(packet, (same, count) -> count + 1);
    if (waiting >= MOST_WAITING || (returns != null && returns > MOST_RETURNS)) {
      givenBack.remove(packet);
      return;
    }
    waiting++;
    switching.refresh(
        from.device(),
        taken -> {
          waiting--;
          if (taken) {
            giveBack(packet);
          } else {
            edge.destinations().shrink(from.device());
            courier.carry(from, frame);
          }
        });
  }

  /** Asks for the answer's rule too. False if no rule will take the frame. */
  private boolean askForRules(DeviceId device, Frame frame) {
    MacAddress to = frame.destination();
    Optional<CompiledPlan> plan = switching.stamping(device);
    if (to.isMulticast()) {
      return plan.isPresent();
    }
    services
        .hosts()
        .getHost(to)
        .ifPresent(target -> edge.destinations().add(target.location().device(), frame.source()));
    return edge.destinations().add(device, to)
        && plan.flatMap(inForce -> edge.stamp(device, inForce, to)).isPresent();
  }

  private void giveBack(InboundPacket packet) {
    givenBack.putIfAbsent(packet, 0);
    if (givenBack.size() > MOST_REMEMBERED) {
      givenBack.remove(givenBack.keySet().iterator().next());
    }
    services.packets().apply(packet.receivedFrom(), BY_RULES, packet.frame());
  }
}
