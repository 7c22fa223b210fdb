package frond.openflow.wire;

import frond.openflow.flow.Action;
import frond.openflow.flow.Field;
import frond.openflow.flow.Frame;
import frond.openflow.net.PortNumber;
import io.netty.buffer.ByteBuf;
import java.util.ArrayList;
import java.util.List;

/** Lists of actions. Each action starts with its type and its length, in 16 bits each. */
public final class ActionCodec {
  private static final int OUTPUT = 0;
  private static final int PUSH_VLAN = 17;
  private static final int POP_VLAN = 18;
  private static final int SET_QUEUE = 21;
  private static final int GROUP = 22;
  private static final int SET_TTL = 23;
  private static final int DECREMENT_TTL = 24;
  private static final int SET_FIELD = 25;
  private static final int EXPERIMENTER = 0xffff;

  /** The types that it reads and writes. */
  public static final List<Integer> TYPES =
      List.of(OUTPUT, PUSH_VLAN, POP_VLAN, SET_QUEUE, GROUP, SET_TTL, DECREMENT_TTL, SET_FIELD);

  private static final int LEAST_BYTES = 8;
  private static final int OUTPUT_BYTES = 16;
  private static final int WHOLE_PACKET = 0xffff;

  private ActionCodec() {}

  /** Reads all that is left, or refuses it. */
  public static List<Action> read(ByteBuf in) {
    List<Action> actions = new ArrayList<>();
    while (in.isReadable()) {
      ByteBuf item = nextItem(in, Fault.ACTION_BAD_LEN);
      actions.add(action(item.getUnsignedShort(0), item));
    }
    return actions;
  }

  /** The next action or instruction, read up to the end of its type and length. */
  static ByteBuf nextItem(ByteBuf in, Fault badLength) {
    badLength.unless(in.isReadable(LEAST_BYTES));
    int length = in.getUnsignedShort(in.readerIndex() + 2);
    badLength.unless(length > 0 && length == Messages.padded(length) && in.isReadable(length));
    return in.readSlice(length).skipBytes(Integer.BYTES);
  }

  private static Action action(int type, ByteBuf in) {
    if (TYPES.contains(type) && type != SET_FIELD) {
      Fault.ACTION_BAD_LEN.unless(in.capacity() == (type == OUTPUT ? OUTPUT_BYTES : LEAST_BYTES));
    }
    return switch (type) {
      case OUTPUT -> new Action.Output(PortNumber.of(in.readInt()));
      case PUSH_VLAN -> pushVlan(in.readUnsignedShort());
      case POP_VLAN -> new Action.PopVlan();
      case SET_QUEUE -> new Action.SetQueue(in.readUnsignedInt());
      case SET_TTL -> new Action.SetField(Field.IP_TTL, in.readUnsignedByte());
      case DECREMENT_TTL -> new Action.DecrementTtl();
      case SET_FIELD -> setField(in);
      case GROUP -> new Action.ToGroup(in.readUnsignedInt());
      case EXPERIMENTER -> throw Fault.ACTION_BAD_EXPERIMENTER.refusal();
      default -> throw Fault.ACTION_BAD_TYPE.refusal();
    };
  }

  private static Action pushVlan(int type) {
    Fault.ACTION_BAD_ARGUMENT.unless(Frame.isTag(type));
    return new Action.PushVlan(type);
  }

  private static Action setField(ByteBuf in) {
    int oxm = in.readInt();
    Field field =
        Field.of(oxm).filter(Field::isSettable).orElseThrow(Fault.ACTION_BAD_SET_TYPE::refusal);
    Fault.ACTION_BAD_SET_ARGUMENT.unless(oxm != field.oxm(true));
    Fault.ACTION_BAD_SET_LEN.unless(oxm == field.oxm(false) && in.isReadable(field.bytes()));
    long value = MatchCodec.readValue(field, in);
    Fault.ACTION_BAD_SET_ARGUMENT.unless(field.fits(value));
    return new Action.SetField(field, value);
  }

  public static void write(List<Action> actions, ByteBuf out) {
    for (Action action : actions) {
      int start = out.writerIndex();
      int type = writeBody(action, out.writeInt(0));
      out.setShort(start, type).setShort(start + 2, Messages.pad(out).writerIndex() - start);
    }
  }

  /** Returns its type. */
  private static int writeBody(Action action, ByteBuf out) {
    if (action instanceof Action.Output output) {
      out.writeInt(output.port().bits()).writeShort(WHOLE_PACKET);
      return OUTPUT;
    }
    if (action instanceof Action.SetField set && set.field() == Field.IP_TTL) {
      out.writeByte((int) set.value());
      return SET_TTL;
    }
    if (action instanceof Action.SetField set) {
      MatchCodec.writeValue(set.field(), set.value(), out.writeInt(set.field().oxm(false)));
      return SET_FIELD;
    }
    if (action instanceof Action.SetQueue set) {
      out.writeInt((int) set.queue());
      return SET_QUEUE;
    }
    if (action instanceof Action.ToGroup group) {
      out.writeInt((int) group.id());
      return GROUP;
    }
    if (action instanceof Action.PushVlan push) {
      out.writeShort(push.type());
      return PUSH_VLAN;
    }
    return action instanceof Action.PopVlan ? POP_VLAN : DECREMENT_TTL;
  }
}
