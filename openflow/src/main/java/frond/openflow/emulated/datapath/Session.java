package frond.openflow.emulated.datapath;

import static frond.openflow.wire.MessageType.FLOW_MOD;
import static frond.openflow.wire.MessageType.GROUP_MOD;
import static frond.openflow.wire.MessageType.METER_MOD;
import static frond.openflow.wire.MessageType.PACKET_OUT;
import static frond.openflow.wire.MessageType.PORT_MOD;
import static frond.openflow.wire.MessageType.TABLE_MOD;

import frond.openflow.flow.Action;
import frond.openflow.flow.Frame;
import frond.openflow.net.PortNumber;
import frond.openflow.table.Egress;
import frond.openflow.table.FlowTables;
import frond.openflow.table.Traversal;
import frond.openflow.wire.ActionCodec;
import frond.openflow.wire.Fault;
import frond.openflow.wire.MessageType;
import frond.openflow.wire.Messages;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.ByteBufUtil;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;

/**
 * One switch's talk with its controller. Each request is done before the next is read, so a barrier
 * has nothing to wait for.
 */
public final class Session {
  /** The way from a switch to its controller. */
  public interface ControlChannel {
    /** Takes over a whole message. */
    void send(ByteBuf message);

    /** False while the controller is far behind with reading. */
    boolean hasRoom();

    /** The talk cannot go on, since the controller did this. */
    void fail(String offence);
  }

  private static final Set<MessageType> CLOSED_TO_SLAVES =
      EnumSet.of(PACKET_OUT, FLOW_MOD, GROUP_MOD, PORT_MOD, TABLE_MOD, METER_MOD);

  /** Flow, table, port, group and queue statistics. */
  private static final int CAPABILITIES = 0b100_1111;

  private static final int DEFAULT_MISS_BYTES = 128;
  private static final int DEPRECATED_TABLE_SETTINGS = 0b11;
  private static final int QUEUE_BYTES = 16;

  // The commands for meters.
  private static final int ADD = 0;
  private static final int MODIFY = 1;
  private static final int DELETE = 2;

  final AsyncMessages async;
  final FlowMods flowMods;

  private final Datapath datapath;
  private final ControlChannel channel;
  private final Handshake handshake;
  private final GroupMods groupMods;
  private int missBytes = DEFAULT_MISS_BYTES; // only reported back, as no packet is cut short

  Session(Datapath datapath, ControlChannel channel) {
    this.datapath = datapath;
    this.channel = channel;
    async = new AsyncMessages(channel);
    flowMods = new FlowMods(datapath, async);
    groupMods = new GroupMods(datapath, flowMods);
    handshake = new Handshake(channel);
  }

  boolean isIntroduced() {
    return async.isOpen();
  }

  /**
   * Judges a message by its header, without waiting for a body that garbage may only seem to
   * promise. If it is no message of this talk, the channel fails.
   */
  public boolean admits(ByteBuf header) {
    return handshake.admits(header);
  }

  /** Handles a whole message whose header was admitted. */
  public void receive(ByteBuf message) {
    message.readerIndex(Messages.HEADER);
    if (handshake.takes(message)) {
      return;
    }
    try {
      MessageType type = Messages.type(message).orElseThrow(Fault.REQUEST_BAD_TYPE::refusal);
      Fault.REQUEST_IS_SLAVE.unless(!async.isSlave() || !CLOSED_TO_SLAVES.contains(type));
      handle(type, message);
    } catch (Fault.Refusal refusal) {
      refuse(message, refusal.fault());
    } catch (IndexOutOfBoundsException cutShort) {
      refuse(message, Fault.REQUEST_BAD_LEN);
    }
  }

  private void refuse(ByteBuf request, Fault fault) {
    send(Messages.error(fault, request));
    String what = Messages.type(request).map(Enum::name).orElse("a message of unknown type");
    datapath.listener.refused(datapath, what + " with " + fault);
  }

  private void handle(MessageType type, ByteBuf request) {
    switch (type) {
      case HELLO, ERROR, ECHO_REPLY -> {}
      case ECHO_REQUEST ->
          send(Messages.reply(MessageType.ECHO_REPLY, request).writeBytes(request));
      case FEATURES_REQUEST -> introduce(request);
      case GET_CONFIG_REQUEST ->
          send(Messages.reply(MessageType.GET_CONFIG_REPLY, request).writeInt(missBytes));
      case SET_CONFIG -> {
        Fault.CONFIG_BAD_FLAGS.unless(request.readShort() == 0);
        missBytes = request.readUnsignedShort();
      }
      case PACKET_OUT -> sendPacket(request);
      case FLOW_MOD -> flowMods.follow(request);
      case PORT_MOD -> configurePort(request);
      case TABLE_MOD -> checkTableSettings(request);
      case GROUP_MOD -> groupMods.follow(request);
      case METER_MOD -> changeMeter(request);
      case MULTIPART_REQUEST -> Statistics.answer(datapath, request, channel);
      case BARRIER_REQUEST -> send(Messages.reply(MessageType.BARRIER_REPLY, request));
      case QUEUE_GET_CONFIG_REQUEST -> listQueues(request);
      case ROLE_REQUEST -> send(async.changeRole(request));
      case GET_ASYNC_REQUEST -> send(async.masks(request));
      case SET_ASYNC -> async.setMasks(request);
      case EXPERIMENTER -> throw Fault.REQUEST_BAD_EXPERIMENTER.refusal();
      default -> throw Fault.REQUEST_BAD_TYPE.refusal();
    }
  }

  private void introduce(ByteBuf request) {
    send(
        Messages.reply(MessageType.FEATURES_REPLY, request)
            .writeLong(datapath.id)
            .writeInt(0) // packets that it can keep for the controller
            .writeByte(FlowTables.COUNT)
            .writeZero(3)
            .writeInt(CAPABILITIES)
            .writeZero(Integer.BYTES));
    async.open();
  }

  private void sendPacket(ByteBuf request) {
    int buffer = request.readInt();
    PortNumber inPort = PortNumber.of(request.readInt());
    int actionBytes = request.readUnsignedShort();
    List<Action> actions = ActionCodec.read(request.skipBytes(6).readSlice(actionBytes));
    actions.forEach(datapath::requireSupported);
    Fault.REQUEST_BUFFER_UNKNOWN.unless(buffer == Messages.NO_BUFFER);
    // Floodlight names ANY where the specification wants CONTROLLER, and Open vSwitch lets it.
    Fault.REQUEST_BAD_PORT.unless(
        inPort.isPhysical()
            || inPort.equals(PortNumber.CONTROLLER)
            || inPort.equals(PortNumber.ANY));
    Fault.REQUEST_BAD_PACKET.unless(request.isReadable(Frame.LEAST_BYTES));
    Frame frame = Frame.of(ByteBufUtil.getBytes(request), 0);
    Traversal traversal = Traversal.ofPacketOut(datapath.tables, inPort, frame, actions);
    datapath.listener.emit(datapath, datapath.resolve(traversal));
  }

  private void configurePort(ByteBuf request) {
    Port port = datapath.port(PortNumber.of(request.readInt()));
    if (port == null) {
      throw Fault.PORT_BAD_PORT.refusal();
    }
    if (port.configure(request)) {
      async.portStatus(port);
      datapath.listener.portConfigured(datapath, port);
    }
  }

  /** OpenFlow 1.3 has no settings for tables. */
  private static void checkTableSettings(ByteBuf request) {
    int table = request.readUnsignedByte();
    Fault.TABLE_BAD_TABLE.unless(table < FlowTables.COUNT || table == FlowTables.ALL);
    int settings = request.skipBytes(3).readInt();
    Fault.TABLE_BAD_CONFIG.unless((settings & ~DEPRECATED_TABLE_SETTINGS) == 0);
  }

  /** There is room for no meter, and deleting one that is absent is no error. */
  private static void changeMeter(ByteBuf request) {
    int command = request.readUnsignedShort();
    Fault.METER_OUT_OF_METERS.unless(command != ADD);
    Fault.METER_UNKNOWN.unless(command != MODIFY);
    Fault.METER_BAD_COMMAND.unless(command == DELETE);
  }

  private void listQueues(ByteBuf request) {
    int number = request.readInt();
    ByteBuf reply = Messages.reply(MessageType.QUEUE_GET_CONFIG_REPLY, request).writeInt(number);
    Messages.pad(reply);
    for (Port port : Statistics.chosenPorts(datapath, number, Fault.QUEUE_BAD_PORT)) {
      for (int queue = 0; queue < Egress.CLASSES; queue++) {
        Messages.pad(reply.writeInt(queue).writeInt(port.number().bits()).writeShort(QUEUE_BYTES));
      }
    }
    // This reply cannot be split, so a very large switch must be asked port by port.
    Fault.QUEUE_BAD_PORT.unless(reply.writerIndex() <= Messages.MOST_BYTES);
    send(reply);
  }

  private void send(ByteBuf message) {
    channel.send(Messages.finish(message));
  }
}
