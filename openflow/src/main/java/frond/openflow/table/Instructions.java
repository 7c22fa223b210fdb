package frond.openflow.table;

import frond.openflow.wire.Fault;
import frond.openflow.wire.Refusal;
import frond.openflow.wire.ReservedPorts;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.ByteBufUtil;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;

/** What a rule does. It never changes once it is read. */
public final class Instructions {
  /** In place of a next table. */
  static final int END = -1;

  private static final int GOTO_TABLE = 1;
  private static final int WRITE_METADATA = 2;
  private static final int WRITE_ACTIONS = 3;
  private static final int APPLY_ACTIONS = 4;
  private static final int CLEAR_ACTIONS = 5;
  private static final int METER = 6;
  private static final int EXPERIMENTER = 0xffff;

  /** The types of instruction that a switch can follow. */
  public static final List<Integer> TYPES =
      List.of(GOTO_TABLE, WRITE_METADATA, WRITE_ACTIONS, APPLY_ACTIONS, CLEAR_ACTIONS);

  private static final int PADDING = 4;

  // In the order in which they take effect.
  List<Action> applied = List.of();
  boolean clears;
  List<Action> deferred = List.of();
  long metadata;
  long metadataMask;
  int nextTable = END;

  private final byte[] written;

  private Instructions(byte[] written) {
    this.written = written;
  }

  /** Reads all that is left as the instructions of a rule in this table, or refuses it. */
  public static Instructions read(ByteBuf in, int table) {
    Instructions all = new Instructions(ByteBufUtil.getBytes(in));
    BitSet seen = new BitSet();
    while (in.isReadable()) {
      ByteBuf item = ActionReader.nextItem(in, Fault.INSTRUCTION_BAD_LEN);
      int type = item.getUnsignedShort(0);
      Fault.INSTRUCTION_UNSUPPORTED.unless(!seen.get(type));
      all.add(type, item, table);
      Fault.INSTRUCTION_BAD_LEN.unless(!item.isReadable());
      seen.set(type);
    }
    Fault.ACTION_BAD_OUT_PORT.unless(!all.outputsTo(ReservedPorts.TABLE));
    return all;
  }

  private void add(int type, ByteBuf in, int table) {
    switch (type) {
      case GOTO_TABLE -> {
        nextTable = in.readInt() >>> 24;
        Fault.INSTRUCTION_BAD_TABLE_ID.unless(nextTable > table && nextTable < Tables.COUNT);
      }
      case WRITE_METADATA -> {
        Fault.INSTRUCTION_BAD_LEN.unless(in.isReadable(PADDING + 2 * Long.BYTES));
        metadata = in.skipBytes(PADDING).readLong();
        metadataMask = in.readLong();
      }
      case WRITE_ACTIONS -> deferred = ActionReader.read(in.skipBytes(PADDING));
      case APPLY_ACTIONS -> applied = ActionReader.read(in.skipBytes(PADDING));
      case CLEAR_ACTIONS -> {
        in.skipBytes(PADDING);
        clears = true;
      }
      case METER -> throw new Refusal(Fault.INSTRUCTION_UNSUPPORTED);
      case EXPERIMENTER -> throw new Refusal(Fault.INSTRUCTION_BAD_EXPERIMENTER);
      default -> throw new Refusal(Fault.INSTRUCTION_UNKNOWN);
    }
  }

  public boolean outputsTo(int port) {
    Action output = new Action.Output(port);
    return applied.contains(output) || deferred.contains(output);
  }

  public boolean sameAs(Instructions other) {
    return Arrays.equals(written, other.written);
  }

  /** Writes them as the controller did. */
  public ByteBuf writeTo(ByteBuf out) {
    return out.writeBytes(written);
  }
}
