package frond.controller.server.json;

import com.fasterxml.jackson.databind.node.ObjectNode;
import frond.openflow.flow.Criterion;
import frond.openflow.flow.Field;
import frond.openflow.flow.Selector;
import frond.openflow.net.IpAddress;
import frond.openflow.net.MacAddress;
import frond.openflow.net.PortNumber;
import io.netty.util.NetUtil;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.ToLongFunction;
import java.util.stream.IntStream;

/**
 * Header fields' values, and criteria on them, as ONOS writes them. A value is an array with a
 * number for each of its field's {@linkplain Field#parts parts}.
 */
final class FieldJson {
  private enum Notation {
    NUMBER,
    HEX,
    PORT,
    VLAN,
    MAC,
    IPV4,
    IPV6
  }

  private static final String MASKED = "_MASKED";
  private static final int NO_VLAN = -1;
  private static final int ANY_VLAN = 4096;
  private static final Criterion TAGGED =
      new Criterion(Field.VLAN_VID, Field.VLAN_PRESENT, Field.VLAN_PRESENT);

  private FieldJson() {}

  /** The member that holds a field's value. */
  static String key(Field field) {
    return switch (field) {
      case IN_PORT -> "port";
      case METADATA -> "metadata";
      case ETH_DST, ETH_SRC, ARP_SHA, ARP_THA, IPV6_ND_SLL, IPV6_ND_TLL -> "mac";
      case ETH_TYPE -> "ethType";
      case VLAN_VID -> "vlanId";
      case VLAN_PCP -> "priority";
      case IP_DSCP -> "ipDscp";
      case IP_ECN -> "ipEcn";
      case IP_PROTO -> "protocol";
      case IP_TTL -> "ttl";
      case IPV4_SRC, IPV4_DST, IPV6_SRC, IPV6_DST, ARP_SPA, ARP_TPA -> "ip";
      case TCP_SRC, TCP_DST -> "tcpPort";
      case UDP_SRC, UDP_DST -> "udpPort";
      case SCTP_SRC, SCTP_DST -> "sctpPort";
      case ICMPV4_TYPE -> "icmpType";
      case ICMPV4_CODE -> "icmpCode";
      case ICMPV6_TYPE -> "icmpv6Type";
      case ICMPV6_CODE -> "icmpv6Code";
      case ARP_OP -> "arpOp";
      case IPV6_FLABEL -> "flowLabel";
      case IPV6_ND_TARGET -> "targetAddress";
      default -> "value";
    };
  }

  private static Notation notation(Field field) {
    return switch (field) {
      case IN_PORT -> Notation.PORT;
      case ETH_TYPE -> Notation.HEX;
      case VLAN_VID -> Notation.VLAN;
      case IPV4_SRC, IPV4_DST, ARP_SPA, ARP_TPA -> Notation.IPV4;
      case IPV6_SRC, IPV6_DST, IPV6_ND_TARGET -> Notation.IPV6;
      default -> key(field).equals("mac") ? Notation.MAC : Notation.NUMBER;
    };
  }

  static Optional<Field> named(String name) {
    return Field.NUMBERED.stream().filter(field -> field.name().equals(name)).findFirst();
  }

  static ObjectNode put(ObjectNode json, String key, Field field, long... value) {
    return switch (notation(field)) {
      case NUMBER, PORT -> json.put(key, value[0]);
      case HEX -> json.put(key, "0x" + Long.toHexString(value[0]));
      case VLAN -> json.put(key, value[0] == 0 ? NO_VLAN : value[0] & ~Field.VLAN_PRESENT);
      case MAC -> json.put(key, new MacAddress(value[0]).toString().toUpperCase(Locale.ROOT));
      case IPV4 -> json.put(key, IpAddress.v4((int) value[0]).toString());
      case IPV6 -> json.put(key, IpAddress.v6(value[0], value[1]).toString());
    };
  }

  static long[] get(Members json, String key, Field field) {
    return switch (notation(field)) {
      case NUMBER, HEX ->
          new long[] {field.fits(-1) ? json.number(key) : json.number(key, 0, field.allBits())};
      case PORT -> new long[] {port(json, key).value()};
      case VLAN -> {
        long id = json.number(key, NO_VLAN, ANY_VLAN - 1);
        yield new long[] {id == NO_VLAN ? 0 : Field.VLAN_PRESENT | id};
      }
      case MAC ->
          MacAddress.parse(json.text(key))
              .map(mac -> new long[] {mac.value()})
              .orElseThrow(() -> json.refusal("\"" + key + "\" is no MAC address"));
      case IPV4, IPV6 -> address(json, json.text(key), field);
    };
  }

  private static long[] address(Members json, String text, Field field) {
    if (notation(field) == Notation.IPV4) {
      return IpAddress.parseV4(text)
          .map(address -> new long[] {address.low()})
          .orElseThrow(() -> json.refusal(text + " is no IPv4 address"));
    }
    if (!text.matches("[\\p{XDigit}:.]+") || !NetUtil.isValidIpV6Address(text)) {
      throw json.refusal(text + " is no IPv6 address");
    }
    ByteBuffer bytes = ByteBuffer.wrap(NetUtil.createByteArrayFromIpAddressString(text));
    return new long[] {bytes.getLong(), bytes.getLong()};
  }

  /** A number, or a reserved port by its name or by the negative number that ONOS gives it. */
  static PortNumber port(Members json, String key) {
    PortNumber port =
        PortNumber.named(json.text(key))
            .orElseGet(
                () ->
                    PortNumber.of(
                        (int) json.number(key, PortNumber.IN_PORT.bits(), PortNumber.ANY.value())));
    if (!port.isPhysical() && !port.isReserved()) {
      throw json.refusal("\"" + key + "\" is " + port + ", which no port can be");
    }
    return port;
  }

  static List<ObjectNode> write(Selector selector) {
    return selector.criteria().stream()
        .map(criterion -> criterion.field().parts().get(0))
        .distinct()
        .map(field -> write(field, selector))
        .toList();
  }

  private static ObjectNode write(Field field, Selector selector) {
    List<Criterion> parts =
        field.parts().stream()
            .map(part -> selector.get(part).orElseGet(() -> new Criterion(part, 0, 0)))
            .toList();
    String key = key(field);
    long[] mask = each(parts, Criterion::mask);
    ObjectNode json = Json.object().put("type", field.name());
    put(json, key, field, each(parts, Criterion::value));
    int length = parts.stream().mapToInt(part -> Long.bitCount(part.mask())).sum();
    if (takesPrefix(field) && Arrays.equals(mask, prefixMask(field, length))) {
      return json.put(key, json.get(key).asText() + "/" + length);
    }
    if (parts.get(0).equals(TAGGED)) {
      return json.put(key, ANY_VLAN);
    }
    return parts.stream().allMatch(Criterion::isExact)
        ? json
        : put(json.put("type", field + MASKED), key + "Mask", field, mask);
  }

  private static long[] each(List<Criterion> parts, ToLongFunction<Criterion> number) {
    return parts.stream().mapToLong(number).toArray();
  }

  /** One criterion of ONOS, which is two of frond's for an IPv6 address. */
  static List<Criterion> read(Members json) {
    String type = json.text("type");
    Field field =
        named(type.replaceFirst(MASKED + "$", ""))
            .filter(known -> known.isMaskable() || !type.endsWith(MASKED))
            .orElseThrow(() -> json.refusal("the criterion " + type + " is not supported"));
    String key = key(field);
    if (type.endsWith(MASKED)) {
      return criteria(field, get(json, key, field), get(json, key + "Mask", field));
    }
    if (field == Field.VLAN_VID && json.number(key) == ANY_VLAN) {
      return List.of(TAGGED);
    }
    String[] prefix = json.text(key).split("/", 2);
    if (prefix.length == 1 || !takesPrefix(field)) {
      long[] whole = field.parts().stream().mapToLong(Field::allBits).toArray();
      return criteria(field, get(json, key, field), whole);
    }
    if (!prefix[1].matches("\\d{1,3}") || Integer.parseInt(prefix[1]) > Byte.SIZE * field.bytes()) {
      throw json.refusal(json.text(key) + " is no prefix");
    }
    return criteria(
        field, address(json, prefix[0], field), prefixMask(field, Integer.parseInt(prefix[1])));
  }

  private static List<Criterion> criteria(Field field, long[] value, long[] mask) {
    return IntStream.range(0, value.length)
        .mapToObj(at -> new Criterion(field.parts().get(at), value[at], mask[at]))
        .toList();
  }

  private static boolean takesPrefix(Field field) {
    return key(field).equals("ip");
  }

  private static long[] prefixMask(Field field, int length) {
    return notation(field) == Notation.IPV4
        ? new long[] {IpAddress.prefixMask(length)}
        : new long[] {topBits(length), topBits(length - Long.SIZE)};
  }

  private static long topBits(int count) {
    return count <= 0 ? 0 : -1L << Math.max(0, Long.SIZE - count);
  }
}
