package frond.controller.app.rules;

import frond.controller.api.flow.ApplicationId;
import frond.controller.app.fabric.VerifiedPlan;
import frond.openflow.flow.Action;
import frond.openflow.flow.Group;
import frond.openflow.flow.Group.Bucket;
import frond.openflow.net.PortNumber;
import frond.plan.PortSet;
import frond.topologies.model.Topology;
import frond.topologies.support.BadInputException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.IntFunction;

/**
 * The groups of one switch under one version of a plan, numbered as they are asked for. Their ids
 * lie in {@link Pipeline#OWNER}'s range, 0x5f000000 to 0x5fffffff.
 */
final class PlanGroups {
  /** A group's number is its version and then its place, so that versions stand side by side. */
  private static final int MOST = ApplicationId.GROUPS >> 12;

  private final VerifiedPlan verified;
  private final int node;
  private final int version;
  private final Map<List<Bucket>, Group> groups = new LinkedHashMap<>();

  PlanGroups(VerifiedPlan verified, int node, int version) {
    this.verified = verified;
    this.node = node;
    this.version = version;
  }

  List<Group> all() {
    return List.copyOf(groups.values());
  }

  /** What sends a packet, as it is, out of a port or a set. */
  Action sendTo(PortSet ports) {
    return ports.size() == 1
        ? new Action.Output(verified.fabric().port(node, ports.port(0)))
        : sendTo(ports, port -> Optional.of(List.of()));
  }

  /**
   * The same for a set, with each port's own actions first, or empty for a port that is barred.
   * Each bucket watches its port, so that the switch leaves a dead link by itself.
   */
  Action sendTo(PortSet ports, IntFunction<Optional<List<Action>>> actions) {
    Map<Integer, Bucket> byPort = new HashMap<>();
    Topology topology = verified.fabric().topology();
    ports
        .ports()
        .filter(port -> topology.carries(topology.channel(node, port)))
        .forEach(
            port -> actions.apply(port).ifPresent(first -> byPort.put(port, bucket(port, first))));
    List<Bucket> buckets =
        verified
            .hashSlots()
            .ports(node, ports)
            .mapToObj(byPort::get)
            .filter(Objects::nonNull)
            .toList();
    return toGroup(Group.Type.SELECT, buckets);
  }

  /** What sends a packet out of a port while that is up, and else to the backup. */
  Action failOver(int port, Bucket backup) {
    PortNumber number = verified.fabric().port(node, port);
    Bucket main = new Bucket(0, number, List.of(new Action.Output(number)));
    return toGroup(Group.Type.FAST_FAILOVER, List.of(main, backup));
  }

  /** Only the buckets of a select group have a weight, so the buckets tell the type too. */
  private Action toGroup(Group.Type type, List<Bucket> buckets) {
    return new Action.ToGroup(groups.computeIfAbsent(buckets, first -> next(type, buckets)).id());
  }

  private Bucket bucket(int port, List<Action> first) {
    PortNumber number = verified.fabric().port(node, port);
    List<Action> actions = new ArrayList<>(first);
    actions.add(new Action.Output(number));
    return new Bucket(1, number, actions);
  }

  private Group next(Group.Type type, List<Bucket> buckets) {
    if (groups.size() == MOST) {
      Topology topology = verified.fabric().topology();
      throw BadInputException.in(
          topology.name(),
          "%s needs more than %d groups; use `paths` 1 or `protect` none"
              .formatted(topology.nodeName(node), MOST));
    }
    return new Group(Pipeline.OWNER.groupId(version * MOST + groups.size()), type, buckets);
  }
}
