package frond.openflow.wire;

import frond.openflow.flow.Action;
import frond.openflow.flow.Treatment;
import frond.openflow.flow.Treatment.Metadata;
import io.netty.buffer.ByteBuf;
import java.util.BitSet;
import java.util.List;
import java.util.OptionalInt;

/** Treatments as OpenFlow's instructions, which start like actions. */
public final class InstructionCodec {
  private static final int GOTO_TABLE = 1;
  private static final int WRITE_METADATA = 2;
  private static final int WRITE_ACTIONS = 3;
  private static final int APPLY_ACTIONS = 4;
  private static final int CLEAR_ACTIONS = 5;
  private static final int METER = 6;
  private static final int EXPERIMENTER = 0xffff;

  /** The types that it reads and writes. */
  public static final List<Integer> TYPES =
      List.of(GOTO_TABLE, WRITE_METADATA, WRITE_ACTIONS, APPLY_ACTIONS, CLEAR_ACTIONS);

  private static final int PADDING = 4;

  private InstructionCodec() {}

  /** Reads all that is left, or refuses it. */
  public static Treatment read(ByteBuf in) {
    List<Action> immediate = List.of();
    List<Action> deferred = List.of();
    Metadata metadata = Metadata.NONE;
    OptionalInt nextTable = OptionalInt.empty();
    BitSet seen = new BitSet();
    while (in.isReadable()) {
      ByteBuf item = ActionCodec.nextItem(in, Fault.INSTRUCTION_BAD_LEN);
      int type = item.getUnsignedShort(0);
      Fault.INSTRUCTION_UNSUPPORTED.unless(!seen.get(type));
      seen.set(type);
      switch (type) {
        case GOTO_TABLE -> nextTable = OptionalInt.of(item.readInt() >>> 24);
        case WRITE_METADATA -> {
          Fault.INSTRUCTION_BAD_LEN.unless(item.isReadable(PADDING + 2 * Long.BYTES));
          metadata = new Metadata(item.skipBytes(PADDING).readLong(), item.readLong());
        }
        case WRITE_ACTIONS -> deferred = ActionCodec.read(item.skipBytes(PADDING));
        case APPLY_ACTIONS -> immediate = ActionCodec.read(item.skipBytes(PADDING));
        case CLEAR_ACTIONS -> item.skipBytes(PADDING);
        case METER -> throw Fault.INSTRUCTION_UNSUPPORTED.refusal();
        case EXPERIMENTER -> throw Fault.INSTRUCTION_BAD_EXPERIMENTER.refusal();
        default -> throw Fault.INSTRUCTION_UNKNOWN.refusal();
      }
      Fault.INSTRUCTION_BAD_LEN.unless(!item.isReadable());
    }
    Fault.ACTION_TOO_MANY.unless(immediate.size() + deferred.size() <= Treatment.MAX_ACTIONS);
    return new Treatment(immediate, seen.get(CLEAR_ACTIONS), deferred, metadata, nextTable);
  }

  /** Writes them at a multiple of 8 bytes. */
  public static ByteBuf write(Treatment treatment, ByteBuf out) {
    writeActions(APPLY_ACTIONS, treatment.immediate(), out);
    if (treatment.clearsDeferred()) {
      Messages.writeItem(CLEAR_ACTIONS, out, () -> out.writeZero(PADDING));
    }
    writeActions(WRITE_ACTIONS, treatment.deferred(), out);
    Metadata metadata = treatment.metadata();
    if (metadata.mask() != 0) {
      Messages.writeItem(
          WRITE_METADATA,
          out,
          () -> out.writeZero(PADDING).writeLong(metadata.value()).writeLong(metadata.mask()));
    }
    treatment
        .nextTable()
        .ifPresent(table -> Messages.writeItem(GOTO_TABLE, out, () -> out.writeInt(table << 24)));
    return out;
  }

  private static void writeActions(int type, List<Action> actions, ByteBuf out) {
    if (!actions.isEmpty()) {
      Messages.writeItem(type, out, () -> ActionCodec.write(actions, out.writeZero(PADDING)));
    }
  }
}
