package frond.openflow.wire;

/** An OpenFlow error, with its type and code. */
public enum Fault {
  HELLO_INCOMPATIBLE(0, 0),

  REQUEST_BAD_VERSION(1, 0),
  REQUEST_BAD_TYPE(1, 1),
  REQUEST_BAD_MULTIPART(1, 2),
  REQUEST_BAD_EXPERIMENTER(1, 3),
  REQUEST_BAD_LEN(1, 6),
  REQUEST_BUFFER_UNKNOWN(1, 8),
  REQUEST_BAD_TABLE_ID(1, 9),
  REQUEST_IS_SLAVE(1, 10),
  REQUEST_BAD_PORT(1, 11),
  REQUEST_BAD_PACKET(1, 12),

  ACTION_BAD_TYPE(2, 0),
  ACTION_BAD_LEN(2, 1),
  ACTION_BAD_EXPERIMENTER(2, 2),
  ACTION_BAD_OUT_PORT(2, 4),
  ACTION_BAD_ARGUMENT(2, 5),
  ACTION_TOO_MANY(2, 7),
  ACTION_BAD_QUEUE(2, 8),
  ACTION_BAD_OUT_GROUP(2, 9),
  ACTION_BAD_SET_TYPE(2, 13),
  ACTION_BAD_SET_LEN(2, 14),
  ACTION_BAD_SET_ARGUMENT(2, 15),

  INSTRUCTION_UNKNOWN(3, 0),
  INSTRUCTION_UNSUPPORTED(3, 1),
  INSTRUCTION_BAD_TABLE_ID(3, 2),
  INSTRUCTION_BAD_EXPERIMENTER(3, 5),
  INSTRUCTION_BAD_LEN(3, 7),

  MATCH_BAD_TYPE(4, 0),
  MATCH_BAD_LEN(4, 1),
  MATCH_BAD_WILDCARDS(4, 5),
  MATCH_BAD_FIELD(4, 6),
  MATCH_BAD_VALUE(4, 7),
  MATCH_BAD_MASK(4, 8),
  MATCH_BAD_PREREQ(4, 9),
  MATCH_DUP_FIELD(4, 10),

  FLOW_TABLE_FULL(5, 1),
  FLOW_BAD_TABLE_ID(5, 2),
  FLOW_OVERLAP(5, 3),
  FLOW_BAD_COMMAND(5, 6),
  FLOW_BAD_FLAGS(5, 7),

  GROUP_EXISTS(6, 0),
  GROUP_INVALID(6, 1),
  GROUP_OUT_OF_GROUPS(6, 3),
  GROUP_OUT_OF_BUCKETS(6, 4),
  GROUP_CHAINING_UNSUPPORTED(6, 5),

  GROUP_LOOP(6, 7),
  GROUP_UNKNOWN(6, 8),

  GROUP_BAD_TYPE(6, 10),
  GROUP_BAD_COMMAND(6, 11),
  GROUP_BAD_BUCKET(6, 12),
  GROUP_BAD_WATCH(6, 13),

  PORT_BAD_PORT(7, 0),
  PORT_BAD_HW_ADDR(7, 1),
  PORT_BAD_CONFIG(7, 2),

  TABLE_BAD_TABLE(8, 0),
  TABLE_BAD_CONFIG(8, 1),

  QUEUE_BAD_PORT(9, 0),
  QUEUE_BAD_QUEUE(9, 1),

  CONFIG_BAD_FLAGS(10, 0),

  ROLE_STALE(11, 0),
  ROLE_BAD_ROLE(11, 2),

  METER_UNKNOWN(12, 3),
  METER_BAD_COMMAND(12, 4),
  METER_OUT_OF_METERS(12, 10),

  TABLE_FEATURES_EPERM(13, 5);

  private final int type;
  private final int code;

  Fault(int type, int code) {
    this.type = type;
    this.code = code;
  }

  public int type() {
    return type;
  }

  public int code() {
    return code;
  }

  /** Ends the handling of one request, which is then answered with an error. */
  public static final class Refusal extends RuntimeException {
    private static final long serialVersionUID = 1L;

    private final Fault fault;

    private Refusal(Fault fault) {
      super(fault.name());
      this.fault = fault;
    }

    public Fault fault() {
      return fault;
    }
  }

  public Refusal refusal() {
    return new Refusal(this);
  }

  /** Refuses the request at hand with this error, unless all is well. */
  public void unless(boolean fine) {
    if (!fine) {
      throw refusal();
    }
  }
}
