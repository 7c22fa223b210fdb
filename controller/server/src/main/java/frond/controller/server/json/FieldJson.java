package frond.controller.server.json;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import frond.controller.server.http.HttpError;
import frond.openflow.flow.Criterion;
import frond.openflow.flow.Field;
import frond.openflow.net.IpAddress;
import frond.openflow.net.MacAddress;
import java.util.EnumMap;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Header fields' values, and criteria on them, as ONOS writes them. */
final class FieldJson {
  private static final String MASKED = "_MASKED";
  private static final int NO_VLAN = -1;
  private static final int ANY_VLAN = 4096;
  private static final Pattern PREFIX = Pattern.compile("([\\d.]++)(?:/(3[0-2]|[12]?\\d))?");

  /** The fields that the API knows, with the key of each one's value. */
  private static final Map<Field, String> KEYS =
      new EnumMap<>(
          Map.ofEntries(
              Map.entry(Field.IN_PORT, "port"),
              Map.entry(Field.METADATA, "metadata"),
              Map.entry(Field.ETH_DST, "mac"),
              Map.entry(Field.ETH_SRC, "mac"),
              Map.entry(Field.ETH_TYPE, "ethType"),
              Map.entry(Field.VLAN_VID, "vlanId"),
              Map.entry(Field.VLAN_PCP, "priority"),
              Map.entry(Field.IP_PROTO, "protocol"),
              Map.entry(Field.IPV4_SRC, "ip"),
              Map.entry(Field.IPV4_DST, "ip"),
              Map.entry(Field.TCP_SRC, "tcpPort"),
              Map.entry(Field.TCP_DST, "tcpPort"),
              Map.entry(Field.UDP_SRC, "udpPort"),
              Map.entry(Field.UDP_DST, "udpPort"),
              Map.entry(Field.ICMPV6_TYPE, "icmpv6Type")));

  private FieldJson() {}

  static boolean knows(Field field) {
    return KEYS.containsKey(field);
  }

  static String key(Field field) {
    return Objects.requireNonNull(KEYS.get(field));
  }

  static Field named(String name) {
    return KEYS.keySet().stream()
        .filter(field -> field.name().equals(name))
        .findFirst()
        .orElseThrow(() -> HttpError.badRequest(name + " is not one of " + KEYS.keySet()));
  }

  static ObjectNode put(ObjectNode json, String key, Field field, long value) {
    return switch (field) {
      case ETH_DST, ETH_SRC ->
          json.put(key, new MacAddress(value).toString().toUpperCase(Locale.ROOT));
      case ETH_TYPE -> json.put(key, "0x" + Long.toHexString(value));
      case VLAN_VID -> json.put(key, value == 0 ? NO_VLAN : value & ~Field.VLAN_PRESENT);
      case IPV4_SRC, IPV4_DST -> json.put(key, IpAddress.v4((int) value).toString());
      default -> json.put(key, value);
    };
  }

  static long get(JsonNode json, String key, Field field) {
    return switch (field) {
      case ETH_DST, ETH_SRC ->
          MacAddress.parse(Json.text(json, key))
              .orElseThrow(() -> HttpError.badRequest("\"" + key + "\" is no MAC address"))
              .value();
      case VLAN_VID -> {
        long id = Json.number(json, key, NO_VLAN, ANY_VLAN - 1);
        yield id == NO_VLAN ? 0 : Field.VLAN_PRESENT | id;
      }
      case IPV4_SRC, IPV4_DST -> prefix(field, Json.text(json, key)).value();
      default -> Json.number(json, key);
    };
  }

  static ObjectNode write(Criterion criterion) {
    Field field = criterion.field();
    String key = key(field);
    ObjectNode json = put(Json.object().put("type", field.name()), key, field, criterion.value());
    int length = Long.bitCount(criterion.mask());
    if (isIpv4(field) && criterion.mask() == IpAddress.prefixMask(length)) {
      return json.put(key, json.get(key).asText() + "/" + length);
    }
    if (criterion.equals(anyVlan())) {
      return json.put(key, ANY_VLAN);
    }
    return criterion.isExact()
        ? json
        : put(json.put("type", field + MASKED), key + "Mask", field, criterion.mask());
  }

  static Criterion read(JsonNode json) {
    String type = Json.text(json, "type");
    Field field = named(type.replaceFirst(MASKED + "$", ""));
    String key = key(field);
    if (type.endsWith(MASKED)) {
      return new Criterion(field, get(json, key, field), get(json, key + "Mask", field));
    }
    if (isIpv4(field)) {
      return prefix(field, Json.text(json, key));
    }
    return field == Field.VLAN_VID && Json.number(json, key) == ANY_VLAN
        ? anyVlan()
        : Criterion.exact(field, get(json, key, field));
  }

  private static Criterion anyVlan() {
    return new Criterion(Field.VLAN_VID, Field.VLAN_PRESENT, Field.VLAN_PRESENT);
  }

  private static boolean isIpv4(Field field) {
    return field == Field.IPV4_SRC || field == Field.IPV4_DST;
  }

  private static Criterion prefix(Field field, String text) {
    Matcher parts = PREFIX.matcher(text);
    IpAddress address =
        IpAddress.parseV4(parts.matches() ? parts.group(1) : "")
            .orElseThrow(() -> HttpError.badRequest(text + " is no IPv4 address or prefix"));
    int length = parts.group(2) == null ? 32 : Integer.parseInt(parts.group(2));
    return new Criterion(field, address.low(), IpAddress.prefixMask(length));
  }
}
