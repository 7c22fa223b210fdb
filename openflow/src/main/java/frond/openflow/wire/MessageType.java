package frond.openflow.wire;

import java.util.Optional;

/** The types of message, in the order of their numbers. */
public enum MessageType {
  HELLO,
  ERROR,
  ECHO_REQUEST,
  ECHO_REPLY,
  EXPERIMENTER,
  FEATURES_REQUEST,
  FEATURES_REPLY,
  GET_CONFIG_REQUEST,
  GET_CONFIG_REPLY,
  SET_CONFIG,
  PACKET_IN,
  FLOW_REMOVED,
  PORT_STATUS,
  PACKET_OUT,
  FLOW_MOD,
  GROUP_MOD,
  PORT_MOD,
  TABLE_MOD,
  MULTIPART_REQUEST,
  MULTIPART_REPLY,
  BARRIER_REQUEST,
  BARRIER_REPLY,
  QUEUE_GET_CONFIG_REQUEST,
  QUEUE_GET_CONFIG_REPLY,
  ROLE_REQUEST,
  ROLE_REPLY,
  GET_ASYNC_REQUEST,
  GET_ASYNC_REPLY,
  SET_ASYNC,
  METER_MOD;

  private static final MessageType[] BY_NUMBER = values();

  static Optional<MessageType> of(int number) {
    return number < BY_NUMBER.length ? Optional.of(BY_NUMBER[number]) : Optional.empty();
  }

  @SuppressWarnings("EnumOrdinal") // the order is the protocol's
  int number() {
    return ordinal();
  }
}
