package frond.openflow.table;

import frond.openflow.wire.Fault;
import frond.openflow.wire.Messages;
import frond.openflow.wire.Refusal;
import frond.openflow.wire.ReservedPorts;
import io.netty.buffer.ByteBuf;
import java.util.ArrayList;
import java.util.List;

/** Reads lists of actions. Each action starts with its type and its length, in 16 bits each. */
public final class ActionReader {
  private static final int OUTPUT = 0;
  private static final int PUSH_VLAN = 17;
  private static final int POP_VLAN = 18;
  private static final int SET_QUEUE = 21;
  private static final int GROUP = 22;
  private static final int SET_TTL = 23;
  private static final int DECREMENT_TTL = 24;
  private static final int SET_FIELD = 25;
  private static final int EXPERIMENTER = 0xffff;

  /** The types of action that a switch can do. */
  public static final List<Integer> TYPES =
      List.of(OUTPUT, PUSH_VLAN, POP_VLAN, SET_QUEUE, SET_TTL, DECREMENT_TTL, SET_FIELD);

  private static final int LEAST_BYTES = 8;
  private static final int OUTPUT_BYTES = 16;

  private ActionReader() {}

  /** Reads all that is left, or refuses it. */
  public static List<Action> read(ByteBuf in) {
    List<Action> actions = new ArrayList<>();
    while (in.isReadable()) {
      ByteBuf item = nextItem(in, Fault.ACTION_BAD_LEN);
      actions.add(action(item.getUnsignedShort(0), item));
    }
    return List.copyOf(actions);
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
      case OUTPUT -> output(in.readInt());
      case PUSH_VLAN -> pushVlan(in.readUnsignedShort());
      case POP_VLAN -> new Action.PopVlan();
      case SET_QUEUE -> setQueue(in.readUnsignedInt());
      case SET_TTL -> new Action.SetField(Field.IP_TTL, in.readUnsignedByte());
      case DECREMENT_TTL -> new Action.DecrementTtl();
      case SET_FIELD -> setField(in);
      case GROUP -> throw new Refusal(Fault.ACTION_BAD_OUT_GROUP);
      case EXPERIMENTER -> throw new Refusal(Fault.ACTION_BAD_EXPERIMENTER);
      default -> throw new Refusal(Fault.ACTION_BAD_TYPE);
    };
  }

  /** A physical port that the switch lacks is taken, as the specification allows. */
  private static Action output(int port) {
    Fault.ACTION_BAD_OUT_PORT.unless(
        switch (port) {
          case ReservedPorts.IN_PORT,
              ReservedPorts.TABLE,
              ReservedPorts.FLOOD,
              ReservedPorts.ALL,
              ReservedPorts.CONTROLLER ->
              true;
          default -> ReservedPorts.isPhysical(port);
        });
    return new Action.Output(port);
  }

  private static Action pushVlan(int type) {
    Fault.ACTION_BAD_ARGUMENT.unless(WireFrame.isTag(type));
    return new Action.PushVlan(type);
  }

  private static Action setQueue(long queue) {
    Fault.ACTION_BAD_QUEUE.unless(queue < Egress.CLASSES);
    return new Action.SetQueue((int) queue);
  }

  private static Action setField(ByteBuf in) {
    int oxm = in.readInt();
    Field field =
        Field.of(oxm)
            .filter(Field::isSettable)
            .orElseThrow(() -> new Refusal(Fault.ACTION_BAD_SET_TYPE));
    Fault.ACTION_BAD_SET_ARGUMENT.unless(oxm != field.oxm(true));
    Fault.ACTION_BAD_SET_LEN.unless(oxm == field.oxm(false) && in.isReadable(field.bytes()));
    long value = Match.readValue(field, in);
    Fault.ACTION_BAD_SET_ARGUMENT.unless((value & ~field.allBits()) == 0);
    return new Action.SetField(field, value);
  }
}
