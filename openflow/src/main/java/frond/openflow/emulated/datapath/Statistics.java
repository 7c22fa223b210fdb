package frond.openflow.emulated.datapath;

import frond.openflow.emulated.datapath.Session.ControlChannel;
import frond.openflow.flow.Group;
import frond.openflow.net.PortNumber;
import frond.openflow.table.Egress;
import frond.openflow.table.FlowTable;
import frond.openflow.table.FlowTables;
import frond.openflow.table.GroupEntry;
import frond.openflow.table.GroupTable;
import frond.openflow.table.TableEntry;
import frond.openflow.wire.ActionCodec;
import frond.openflow.wire.Fault;
import frond.openflow.wire.GroupCodec;
import frond.openflow.wire.InstructionCodec;
import frond.openflow.wire.MatchCodec;
import frond.openflow.wire.Messages;
import io.netty.buffer.ByteBuf;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Answers one multipart request: descriptions and counters. */
final class Statistics {
  private static final int DESCRIPTION = 0;
  private static final int FLOWS = 1;
  private static final int AGGREGATE = 2;
  private static final int TABLES = 3;
  private static final int PORTS = 4;
  private static final int QUEUES = 5;
  private static final int GROUPS = 6;
  private static final int GROUP_DESCRIPTIONS = 7;
  private static final int GROUP_FEATURES = 8;
  private static final int METERS = 9;
  private static final int METER_SETTINGS = 10;
  private static final int METER_FEATURES = 11;
  private static final int TABLE_FEATURES = 12;
  private static final int PORT_DESCRIPTIONS = 13;
  private static final int EXPERIMENTER = 0xffff;

  private static final int TEXT_BYTES = 256;
  private static final int SERIAL_BYTES = 32;

  private static final int METER_FEATURES_BYTES = 16;
  private static final int ALL_QUEUES = -1;

  /** Weights, liveness, chains, and checks of chains. */
  private static final int GROUP_CAPABILITIES = 0b1111;

  private final Datapath datapath;
  private final ByteBuf request;
  private final Multipart reply;

  private Statistics(Datapath datapath, ByteBuf request, Multipart reply) {
    this.datapath = datapath;
    this.request = request;
    this.reply = reply;
  }

  static void answer(Datapath datapath, ByteBuf request, ControlChannel channel) {
    int kind = request.readUnsignedShort();
    Multipart reply = new Multipart(channel, request, kind);
    new Statistics(datapath, request.skipBytes(6), reply).addEntries(kind);
    reply.end();
  }

  private void addEntries(int kind) {
    switch (kind) {
      case DESCRIPTION -> reply.add(this::writeDescription);
      case FLOWS -> chosenRules().forEach(rule -> reply.add(out -> writeRule(rule, out)));
      case AGGREGATE -> reply.add(out -> writeSums(chosenRules(), out));
      case TABLES -> eachTable().forEach(table -> reply.add(out -> writeTable(table, out)));
      case PORTS ->
          chosenPorts(datapath, request.readInt(), Fault.REQUEST_BAD_PORT)
              .forEach(port -> reply.add(port::writeStatistics));
      case QUEUES -> addQueues();
      case GROUPS -> addGroupCounters();
      case GROUP_DESCRIPTIONS ->
          chosenGroups(datapath, Group.ALL)
              .forEach(entry -> reply.add(out -> writeGroup(entry.group(), out)));
      case GROUP_FEATURES -> reply.add(Statistics::writeGroupFeatures);
      case METERS, METER_SETTINGS -> {}
      case METER_FEATURES -> reply.add(out -> out.writeZero(METER_FEATURES_BYTES));
      case TABLE_FEATURES -> {
        Fault.TABLE_FEATURES_EPERM.unless(!request.isReadable());
        eachTable().forEach(table -> reply.add(out -> TableFeatures.write(table, out)));
      }
      case PORT_DESCRIPTIONS -> datapath.ports().forEach(port -> reply.add(port::writeDescription));
      case EXPERIMENTER -> throw Fault.REQUEST_BAD_EXPERIMENTER.refusal();
      default -> throw Fault.REQUEST_BAD_MULTIPART.refusal();
    }
  }

  private static IntStream eachTable() {
    return IntStream.range(0, FlowTables.COUNT);
  }

  private void writeDescription(ByteBuf out) {
    out.writeBytes(Messages.text("frond", TEXT_BYTES))
        .writeBytes(Messages.text("emulated switch", TEXT_BYTES))
        .writeBytes(Messages.text("frond emulate", TEXT_BYTES))
        .writeBytes(Messages.text(Long.toUnsignedString(datapath.id), SERIAL_BYTES))
        .writeBytes(Messages.text(datapath.name(), TEXT_BYTES));
  }

  private List<TableEntry> chosenRules() {
    int table = request.readUnsignedByte();
    PortNumber outPort = PortNumber.of(request.skipBytes(3).readInt());
    long outGroup = request.readUnsignedInt();
    long cookie = request.skipBytes(Integer.BYTES).readLong();
    long cookieMask = request.readLong();
    Fault.REQUEST_BAD_TABLE_ID.unless(table < FlowTables.COUNT || table == FlowTables.ALL);
    return new FlowMods.Filter(table, cookie, cookieMask, outPort, outGroup)
        .within(datapath.tables, MatchCodec.read(request));
  }

  private static void writeRule(TableEntry entry, ByteBuf out) {
    out.writeShort(0)
        .writeByte(entry.rule().table())
        .writeZero(1)
        .writeLong(Messages.age(entry.addedAt()))
        .writeShort(entry.rule().priority())
        .writeShort(entry.options().idleTimeout())
        .writeShort(entry.options().hardTimeout())
        .writeShort(entry.options().flags())
        .writeZero(Integer.BYTES)
        .writeLong(entry.options().cookie())
        .writeLong(entry.packets())
        .writeLong(entry.bytes());
    InstructionCodec.write(
        entry.rule().treatment(), MatchCodec.write(entry.rule().selector(), out));
    out.setShort(0, out.writerIndex());
  }

  private static void writeSums(List<TableEntry> rules, ByteBuf out) {
    out.writeLong(rules.stream().mapToLong(TableEntry::packets).sum())
        .writeLong(rules.stream().mapToLong(TableEntry::bytes).sum())
        .writeInt(rules.size())
        .writeZero(Integer.BYTES);
  }

  private void writeTable(int number, ByteBuf out) {
    FlowTable table = datapath.tables.get(number);
    out.writeByte(number)
        .writeZero(3)
        .writeInt(table.entries().size())
        .writeLong(table.lookups())
        .writeLong(table.matches());
  }

  private static void writeGroup(Group group, ByteBuf out) {
    GroupCodec.write(group, out.writeShort(0)).setShort(0, out.writerIndex());
  }

  private void addGroupCounters() {
    Map<Long, Long> users =
        datapath
            .tables
            .select(FlowTables.ALL)
            .flatMap(table -> table.entries().stream())
            .flatMap(entry -> entry.rule().treatment().groups().stream())
            .collect(Collectors.groupingBy(id -> id, Collectors.counting()));
    chosenGroups(datapath, request.readUnsignedInt())
        .forEach(
            entry ->
                reply.add(
                    out -> writeCounters(entry, users.getOrDefault(entry.group().id(), 0L), out)));
  }

  private static void writeCounters(GroupEntry entry, long users, ByteBuf out) {
    out.writeZero(Integer.BYTES)
        .writeInt((int) entry.group().id())
        .writeInt((int) users)
        .writeZero(Integer.BYTES)
        .writeLong(entry.counter().packets())
        .writeLong(entry.counter().bytes())
        .writeLong(Messages.age(entry.addedAt()));
    entry
        .bucketCounters()
        .forEach(bucket -> out.writeLong(bucket.packets()).writeLong(bucket.bytes()));
    out.setShort(0, out.writerIndex());
  }

  private static void writeGroupFeatures(ByteBuf out) {
    int types = Group.Type.values().length;
    int actions = ActionCodec.TYPES.stream().mapToInt(type -> 1 << type).sum();
    out.writeInt((1 << types) - 1).writeInt(GROUP_CAPABILITIES);
    IntStream.range(0, types).forEach(type -> out.writeInt(GroupTable.MOST_GROUPS));
    IntStream.range(0, types).forEach(type -> out.writeInt(actions));
  }

  /** One group if it is there, or for ALL all of them. */
  static Stream<GroupEntry> chosenGroups(Datapath datapath, long id) {
    GroupTable groups = datapath.tables.groups();
    return id == Group.ALL ? groups.entries().stream() : Stream.ofNullable(groups.get(id));
  }

  private void addQueues() {
    Collection<Port> ports = chosenPorts(datapath, request.readInt(), Fault.QUEUE_BAD_PORT);
    int wanted = request.readInt();
    Fault.QUEUE_BAD_QUEUE.unless(wanted >= ALL_QUEUES && wanted < Egress.CLASSES);
    for (Port port : ports) {
      IntStream.range(0, Egress.CLASSES)
          .filter(queue -> wanted == ALL_QUEUES || wanted == queue)
          .forEach(queue -> reply.add(out -> port.writeStatistics(queue, out)));
    }
  }

  /** One port, or for ANY all of them. */
  static Collection<Port> chosenPorts(Datapath datapath, int number, Fault ifAbsent) {
    if (number == PortNumber.ANY.bits()) {
      return datapath.ports();
    }
    Port port = datapath.port(PortNumber.of(number));
    if (port == null) {
      throw ifAbsent.refusal();
    }
    return List.of(port);
  }
}
