package frond.openflow.ofctl;

import frond.openflow.flow.Action;
import frond.openflow.flow.Criterion;
import frond.openflow.flow.Field;
import frond.openflow.flow.FlowRule;
import frond.openflow.flow.Treatment;
import frond.openflow.net.MacAddress;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;

/** Rules in the syntax of {@code ovs-ofctl -O OpenFlow13 add-flows}. */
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

  private static String match(Criterion criterion) {
    Field field = criterion.field();
    String mask = criterion.isExact() ? "" : "/" + value(field, criterion.mask());
    return name(field) + "=" + value(field, criterion.value()) + mask;
  }

  private static String instructions(Treatment treatment) {
    List<String> parts = new ArrayList<>();
    treatment.immediate().forEach(action -> parts.add(action(action)));
    if (!treatment.deferred().isEmpty()) {
      parts.add(
          treatment.deferred().stream()
              .map(OfctlText::action)
              .collect(Collectors.joining(",", "write_actions(", ")")));
    }
    treatment.metadata().ifPresent(bits -> parts.add("write_metadata:" + bits));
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
    return action instanceof Action.PushVlan ? "push_vlan:0x8100" : "pop_vlan";
  }

  private static String name(Field field) {
    return field.name().toLowerCase(Locale.ROOT).replace("ipv4", "ip");
  }

  private static String value(Field field, long bits) {
    return switch (field) {
      case ETH_DST, ETH_SRC -> new MacAddress(bits).toString();
      case ETH_TYPE, VLAN_VID -> "0x%04x".formatted(bits);
      default -> Long.toString(bits);
    };
  }
}
