package frond.openflow.emulated.network;

import frond.openflow.flow.Frame;
import frond.openflow.routes.RouteReader;
import frond.openflow.routes.RouteReader.Choice;
import frond.openflow.routes.RouteReader.Step;
import frond.openflow.table.Egress;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** Each host's packets to the others, and what the switches would do with them. None is sent. */
public final class DryRun implements RouteReader.Network {
  private final Cabling cabling;
  private final Tracer tracer;
  private final Map<Host, Long> usualMacs = new HashMap<>();

  public DryRun(Cabling cabling) {
    this.cabling = cabling;
    tracer = new Tracer(cabling);
  }

  @Override
  public Optional<Frame> packet(int source, int target) {
    Host to = cabling.host(target);
    return cabling
        .hostAt(source)
        .filter(from -> cabling.connects(from, to))
        .map(from -> from.packet(to, from.macOf(to).orElseGet(() -> usualMac(to)), 0, 0));
  }

  /** In a large network most hosts have not asked yet, and would be told what another was. */
  private long usualMac(Host target) {
    return usualMacs.computeIfAbsent(
        target,
        to ->
            cabling.hosts().stream()
                .flatMapToLong(host -> host.macOf(to).stream())
                .findFirst()
                .orElse(0));
  }

  @Override
  public List<Choice> forward(int node, int portIn, Frame frame, int target) {
    SwitchPort in = cabling.portIn(node, portIn);
    List<Egress> egresses = in.datapath().everyChoice(in.port(), frame);
    boolean choices =
        egresses.size() == 1 || egresses.stream().allMatch(egress -> egress.share() < 1);
    Stream<Egress> onward =
        choices
            ? egresses.stream().filter(egress -> !egress.isForController())
            : tracer.onward(in.datapath(), egresses, cabling.host(target)).stream();
    return onward
        .flatMap(
            egress ->
                step(cabling.port(in.datapath(), egress.port()), egress).stream()
                    .map(step -> new Choice(step, egress.share())))
        .toList();
  }

  private Optional<Step> step(SwitchPort out, Egress egress) {
    boolean taken = out.host == null || out.host.accepts(egress.frame());
    return out.channel() != SwitchPort.NO_CHANNEL && cabling.carries(out) && taken
        ? Optional.of(
            new Step(
                cabling.topology().portOut(out.channel()), egress.frame(), egress.bufferClass()))
        : Optional.empty();
  }
}
