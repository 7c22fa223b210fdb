package frond.openflow.ofctl;

import frond.openflow.flow.Action;
import frond.openflow.flow.Criterion;
import frond.openflow.flow.Field;
import frond.openflow.flow.FlowRule;
import frond.openflow.flow.Group;
import frond.openflow.flow.Group.Bucket;
import frond.openflow.flow.Treatment;
import frond.openflow.flow.Treatment.Metadata;
import frond.openflow.net.IpAddress;
import frond.openflow.net.MacAddress;
import frond.openflow.net.PortNumber;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;

/** Rules and groups for {@code ovs-ofctl -O OpenFlow13 add-flows} and {@code add-groups}. */
public final class OfctlText {
  private OfctlText() {}

  public static String of(long cookie, FlowRule rule) {
    List<String> parts = new ArrayList<>();
    parts.add("cookie=0x" + Long.toHexString(cookie));
    parts.add("table=" + rule.table());
    parts.add("priority=" + rule.priority());
    rule.selector().criteria().forEach(criterion -> parts.add(match(criterion)));
    parts.add("actions=" + instructions(rule.treatment()));
    return String.join(",", parts);
  }

  public static String of(Group group) {
    List<String> parts = new ArrayList<>();
    parts.add("group_id=" + group.id());
    parts.add("type=" + group.type().name().toLowerCase(Locale.ROOT));
    group.buckets().forEach(bucket -> parts.add("bucket=" + bucket(bucket, group.type())));
    return String.join(",", parts);
  }

  private static String bucket(Bucket bucket, Group.Type type) {
    List<String> parts = new ArrayList<>();
    if (type == Group.Type.SELECT && bucket.weight() != 1) {
      parts.add("weight:" + bucket.weight());
    }
    if (!bucket.watchPort().equals(PortNumber.ANY)) {
      parts.add("watch_port:" + bucket.watchPort());
    }
    if (bucket.watchGroup() != Group.ANY) {
      parts.add("watch_group:" + bucket.watchGroup());
    }
    parts.add("actions=" + instructions(Treatment.of(bucket.actions())));
    return String.join(",", parts);
  }

  private static String match(Criterion criterion) {
    Field field = criterion.field();
    String mask = criterion.isExact() ? "" : "/" + value(field, criterion.mask());
    return name(field) + "=" + value(field, criterion.value()) + mask;
  }

  private static String instructions(Treatment treatment) {
    List<String> parts = new ArrayList<>();
    treatment.immediate().forEach(action -> parts.add(action(action)));
    if (treatment.clearsDeferred()) {
      parts.add("clear_actions");
    }
    if (!treatment.deferred().isEmpty()) {
      parts.add(
          treatment.deferred().stream()
              .map(OfctlText::action)
              .collect(Collectors.joining(",", "write_actions(", ")")));
    }
    Metadata metadata = treatment.metadata();
    if (metadata.mask() != 0) {
      String mask = metadata.mask() == -1 ? "" : "/" + Long.toUnsignedString(metadata.mask());
      parts.add("write_metadata:" + Long.toUnsignedString(metadata.value()) + mask);
    }
    treatment.nextTable().ifPresent(table -> parts.add("goto_table:" + table));
    return parts.isEmpty() ? "drop" : String.join(",", parts);
  }

  private static String action(Action action) {
    if (action instanceof Action.Output output) {
      return (output.port().isPhysical() ? "output:" : "") + output.port();
    }
    if (action instanceof Action.SetField set) {
      return "set_field:" + value(set.field(), set.value()) + "->" + name(set.field());
    }
    if (action instanceof Action.SetQueue queue) {
      return "set_queue:" + queue.queue();
    }
    if (action instanceof Action.ToGroup group) {
      return "group:" + group.id();
    }
    if (action instanceof Action.PushVlan push) {
      return "push_vlan:0x" + Integer.toHexString(push.type());
    }
    return action instanceof Action.PopVlan ? "pop_vlan" : "dec_ttl";
  }

  private static String name(Field field) {
    return field.name().toLowerCase(Locale.ROOT).replace("v4", "").replace("ip_ttl", "nw_ttl");
  }

  private static String value(Field field, long bits) {
    return switch (field) {
      case ETH_DST, ETH_SRC, ARP_SHA, ARP_THA -> new MacAddress(bits).toString();
      case IPV4_SRC, IPV4_DST, ARP_SPA, ARP_TPA -> IpAddress.v4((int) bits).toString();
      case IPV6_SRC, IPV6_DST, IPV6_ND_TARGET, IPV6_SRC_LOW, IPV6_DST_LOW, IPV6_ND_TARGET_LOW ->
          throw new IllegalArgumentException("half an IPv6 address has no text");
      case ETH_TYPE, VLAN_VID -> "0x%04x".formatted(bits);
      default -> Long.toUnsignedString(bits);
    };
  }
}
