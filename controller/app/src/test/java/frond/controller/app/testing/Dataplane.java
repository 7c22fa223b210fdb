package frond.controller.app.testing;

import frond.controller.api.packet.InboundPacket;
import frond.openflow.flow.Action;
import frond.openflow.flow.Criterion;
import frond.openflow.flow.Field;
import frond.openflow.flow.FlowRule;
import frond.openflow.flow.Frame;
import frond.openflow.flow.Group;
import frond.openflow.flow.Group.Bucket;
import frond.openflow.flow.Treatment;
import frond.openflow.net.ConnectPoint;
import frond.openflow.net.DeviceId;
import frond.openflow.net.DeviceLink;
import frond.openflow.net.Host;
import frond.openflow.net.MacAddress;
import frond.openflow.net.PortNumber;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * Runs packets through rules as the OpenFlow specification says, knowing nothing of plans. Every
 * switch has the same hash of a packet, and takes the live bucket at its remainder.
 */
public record Dataplane(
    Function<DeviceId, Collection<FlowRule>> rules,
    Function<DeviceId, Collection<Group>> groups,
    Collection<DeviceLink> links) {
  /** A link crossed, with the packet's VLAN priority and queue on it. */
  public record Hop(DeviceLink link, long priority, long queue) {}

  /** A packet on its way. Once it has ended, {@link #exit} is empty if it was dropped. */
  public final class Packet {
    private final Map<Field, Long> header = new EnumMap<>(Field.class);
    private final List<Hop> hops = new ArrayList<>();
    private final int hash;
    private ConnectPoint at;
    private Optional<ConnectPoint> exit = Optional.empty();
    private boolean ended;
    private long queue;

    private int table;
    private final List<Packet> copies = new ArrayList<>();

    private Packet(Packet original) {
      hash = original.hash;
      at = original.at;
      queue = original.queue;
      table = original.table;
      header.putAll(original.header);
      hops.addAll(original.hops);
    }

    private Packet(Host from, MacAddress to, int hash) {
      this.hash = hash;
      at = from.location();
      header.putAll(Map.of(Field.ETH_SRC, from.mac().value(), Field.ETH_DST, to.value()));
      header.put(Field.ETH_TYPE, 0x0800L);
    }

    /** Takes it and its copies through one switch each; false once all have ended. */
    public boolean step() {
      boolean moving = false;
      for (Packet copy : copies) {
        moving |= copy.step();
      }
      if (ended) {
        return moving;
      }
      if (hops.size() > links.size()) {
        throw new AssertionError("the packet circles: " + hops);
      }
      cross(pipeline());
      return true;
    }

    private void cross(Optional<PortNumber> named) {
      boolean back = named.equals(Optional.of(PortNumber.IN_PORT));
      Optional<ConnectPoint> out =
          named.map(port -> back ? at : new ConnectPoint(at.device(), port));
      Optional<DeviceLink> link =
          links.stream().filter(l -> out.equals(Optional.of(l.src()))).findAny();
      if (link.isPresent() && (back || !out.equals(Optional.of(at)))) {
        hops.add(new Hop(link.get(), get(Field.VLAN_PCP), queue));
        at = link.get().dst();
      } else {
        exit = out.filter(port -> !port.equals(at));
        ended = true;
      }
    }

    /** It and all its copies. */
    public Stream<Packet> all() {
      return Stream.concat(Stream.of(this), copies.stream().flatMap(Packet::all));
    }

    /** What the controller gets, if it has ended there. */
    public Optional<InboundPacket> punted(Frame sent) {
      return exit.filter(port -> port.port().equals(PortNumber.CONTROLLER))
          .map(
              port ->
                  new InboundPacket(
                      at,
                      (get(Field.VLAN_VID) == 0 ? sent : sent.withTag(Frame.VLAN))
                          .to(new MacAddress(get(Field.ETH_DST))),
                      table));
    }

    public Packet finish() {
      return step() ? finish() : this;
    }

    private Optional<PortNumber> pipeline() {
      header.putAll(Map.of(Field.IN_PORT, at.port().value(), Field.METADATA, 0L));
      queue = 0;
      Optional<Action> out = Optional.empty();
      Optional<FlowRule> rule = match(0);
      while (rule.isPresent()) {
        Treatment treatment = rule.get().treatment();
        table = rule.get().table();
        treatment.immediate().forEach(this::apply);
        if (treatment.outputs().size() > 1
            || (treatment.nextTable().isPresent() && treatment.deferred().isEmpty())) {
          treatment.outputs().forEach(this::copyTo);
        } else if (treatment.actions().anyMatch(Dataplane::sends)) {
          out = treatment.actions().filter(Dataplane::sends).findFirst();
        }
        header.put(Field.METADATA, treatment.metadata().writtenOver(get(Field.METADATA)));
        if (treatment.nextTable().isEmpty()) {
          return out.flatMap(this::leave);
        }
        rule = match(treatment.nextTable().getAsInt());
      }
      return Optional.empty();
    }

    private void copyTo(PortNumber port) {
      Packet copy = new Packet(this);
      copy.cross(Optional.of(port));
      copies.add(copy);
    }

    private Optional<PortNumber> leave(Action action) {
      if (!(action instanceof Action.ToGroup named)) {
        return Optional.of(((Action.Output) action).port());
      }
      Group group =
          groups.apply(at.device()).stream()
              .filter(each -> each.id() == named.id())
              .findAny()
              .orElseThrow(() -> new AssertionError("a rule sends to a group that is missing"));
      List<Bucket> buckets = group.buckets().stream().filter(this::isLive).toList();
      if (buckets.isEmpty()) {
        return Optional.empty();
      }
      Bucket bucket = buckets.get(group.type() == Group.Type.SELECT ? hash % buckets.size() : 0);
      bucket.actions().forEach(this::apply);
      return bucket.outputs().findFirst();
    }

    private boolean isLive(Bucket bucket) {
      ConnectPoint watched = new ConnectPoint(at.device(), bucket.watchPort());
      return links.stream().anyMatch(link -> link.src().equals(watched));
    }

    private Optional<FlowRule> match(int table) {
      List<FlowRule> matching =
          rules.apply(at.device()).stream()
              .filter(rule -> rule.table() == table)
              .filter(rule -> rule.selector().criteria().stream().allMatch(this::meets))
              .sorted(Comparator.comparingInt(rule -> -rule.priority()))
              .toList();
      if (matching.size() > 1 && matching.get(0).priority() == matching.get(1).priority()) {
        throw new AssertionError("two rules tie: " + matching);
      }
      return matching.stream().findFirst();
    }

    private boolean meets(Criterion criterion) {
      return (get(criterion.field()) & criterion.mask()) == criterion.value();
    }

    private void apply(Action action) {
      if (action instanceof Action.SetField set) {
        header.put(set.field(), set.value());
      } else if (action instanceof Action.SetQueue set) {
        queue = set.queue();
      } else if (action instanceof Action.PushVlan) {
        header.put(Field.VLAN_VID, (long) Field.VLAN_PRESENT);
      } else if (action instanceof Action.PopVlan) {
        header.keySet().removeAll(List.of(Field.VLAN_VID, Field.VLAN_PCP));
      }
    }

    private long get(Field field) {
      return header.getOrDefault(field, 0L);
    }

    public List<Hop> hops() {
      return hops;
    }

    public Optional<ConnectPoint> exit() {
      return exit;
    }

    /** Whether it came out at the host's port, untagged and with the host's own address. */
    public boolean reached(Host host) {
      return exit.equals(Optional.of(host.location()))
          && get(Field.ETH_DST) == host.mac().value()
          && get(Field.VLAN_VID) == 0;
    }
  }

  /** The ports where a packet or its copies have left, untagged and with this address. */
  public static List<ConnectPoint> exits(Packet packet, MacAddress to) {
    return packet
        .finish()
        .all()
        .filter(each -> each.get(Field.VLAN_VID) == 0 && each.get(Field.ETH_DST) == to.value())
        .flatMap(each -> each.exit().stream())
        .toList();
  }

  public Packet send(Host from, MacAddress to) {
    return send(from, to, 0);
  }

  public Packet send(Host from, MacAddress to, int hash) {
    return new Packet(from, to, hash);
  }

  private static boolean sends(Action action) {
    return action instanceof Action.Output || action instanceof Action.ToGroup;
  }
}
