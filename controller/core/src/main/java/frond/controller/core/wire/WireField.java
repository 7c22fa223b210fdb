package frond.controller.core.wire;

import frond.openflow.flow.Criterion;
import frond.openflow.flow.Field;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.LongFunction;
import java.util.function.ToLongFunction;
import org.projectfloodlight.openflow.protocol.OFFactory;
import org.projectfloodlight.openflow.protocol.match.Match;
import org.projectfloodlight.openflow.protocol.match.MatchField;
import org.projectfloodlight.openflow.protocol.oxm.OFOxm;
import org.projectfloodlight.openflow.types.EthType;
import org.projectfloodlight.openflow.types.IPv4Address;
import org.projectfloodlight.openflow.types.IpProtocol;
import org.projectfloodlight.openflow.types.MacAddress;
import org.projectfloodlight.openflow.types.Masked;
import org.projectfloodlight.openflow.types.OFMetadata;
import org.projectfloodlight.openflow.types.OFPort;
import org.projectfloodlight.openflow.types.OFValueType;
import org.projectfloodlight.openflow.types.OFVlanVidMatch;
import org.projectfloodlight.openflow.types.TransportPort;
import org.projectfloodlight.openflow.types.U8;
import org.projectfloodlight.openflow.types.VlanPcp;

/** A field as OpenFlowJ knows it, with the way to and from its type of value. */
record WireField<V extends OFValueType<V>>(
    Field field, MatchField<V> wire, LongFunction<V> wrap, ToLongFunction<V> unwrap) {
  private static final List<WireField<?>> ALL =
      Arrays.stream(Field.values()).<WireField<?>>map(WireField::describe).toList();

  @SuppressWarnings("EnumOrdinal") // ALL is in the order of the constants
  static WireField<?> of(Field field) {
    return ALL.get(field.ordinal());
  }

  static Optional<WireField<?>> of(MatchField<?> wire) {
    for (WireField<?> known : ALL) {
      if (known.wire.id == wire.id) {
        return Optional.of(known);
      }
    }
    return Optional.empty();
  }

  private static WireField<?> describe(Field field) {
    return switch (field) {
      case IN_PORT ->
          new WireField<>(
              field, MatchField.IN_PORT, v -> OFPort.of((int) v), OFPort::getPortNumber);
      case METADATA ->
          new WireField<>(
              field, MatchField.METADATA, OFMetadata::ofRaw, v -> v.getValue().getValue());
      case ETH_DST ->
          new WireField<>(field, MatchField.ETH_DST, MacAddress::of, MacAddress::getLong);
      case ETH_SRC ->
          new WireField<>(field, MatchField.ETH_SRC, MacAddress::of, MacAddress::getLong);
      case ETH_TYPE ->
          new WireField<>(field, MatchField.ETH_TYPE, v -> EthType.of((int) v), EthType::getValue);
      case VLAN_VID ->
          new WireField<>(
              field,
              MatchField.VLAN_VID,
              v -> OFVlanVidMatch.ofRawVid((short) v),
              OFVlanVidMatch::getRawVid);
      case VLAN_PCP ->
          new WireField<>(field, MatchField.VLAN_PCP, v -> VlanPcp.of((byte) v), VlanPcp::getValue);
      case IP_PROTO ->
          new WireField<>(
              field,
              MatchField.IP_PROTO,
              v -> IpProtocol.of((short) v),
              IpProtocol::getIpProtocolNumber);
      case IPV4_SRC -> ipv4(field, MatchField.IPV4_SRC);
      case IPV4_DST -> ipv4(field, MatchField.IPV4_DST);
      case TCP_SRC -> transport(field, MatchField.TCP_SRC);
      case TCP_DST -> transport(field, MatchField.TCP_DST);
      case UDP_SRC -> transport(field, MatchField.UDP_SRC);
      case UDP_DST -> transport(field, MatchField.UDP_DST);
      case ICMPV6_TYPE ->
          new WireField<>(field, MatchField.ICMPV6_TYPE, v -> U8.of((short) v), U8::getValue);
    };
  }

  private static WireField<IPv4Address> ipv4(Field field, MatchField<IPv4Address> wire) {
    return new WireField<>(field, wire, v -> IPv4Address.of((int) v), IPv4Address::getInt);
  }

  private static WireField<TransportPort> transport(Field field, MatchField<TransportPort> wire) {
    return new WireField<>(field, wire, v -> TransportPort.of((int) v), TransportPort::getPort);
  }

  void addTo(Match.Builder match, Criterion criterion) {
    if (criterion.isExact()) {
      match.setExact(wire, wrap.apply(criterion.value()));
    } else {
      match.setMasked(wire, wrap.apply(criterion.value()), wrap.apply(criterion.mask()));
    }
  }

  Criterion criterionIn(Match match) {
    if (match.isExact(wire)) {
      return Criterion.exact(field, bits(match.get(wire)));
    }
    Masked<V> masked = match.getMasked(wire);
    return new Criterion(field, bits(masked.getValue()), bits(masked.getMask()));
  }

  OFOxm<V> oxm(OFFactory factory, long value) {
    return factory.oxms().fromValue(wrap.apply(value), wire);
  }

  @SuppressWarnings("unchecked") // the caller found this field by the OXM's own
  long valueOf(OFOxm<?> oxm) {
    return bits((V) oxm.getValue());
  }

  private long bits(V value) {
    return unwrap.applyAsLong(value) & field.allBits();
  }
}
