package frond.openflow.emulated.datapath;

import frond.openflow.flow.Field;
import frond.openflow.table.FlowTables;
import frond.openflow.wire.ActionCodec;
import frond.openflow.wire.InstructionCodec;
import frond.openflow.wire.Messages;
import io.netty.buffer.ByteBuf;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.IntStream;

/** Says what a table can do. */
final class TableFeatures {
  private static final int INSTRUCTIONS = 0;
  private static final int NEXT_TABLES = 2;
  private static final int WRITE_ACTIONS = 4;
  private static final int APPLY_ACTIONS = 6;
  private static final int MATCH = 8;
  private static final int WILDCARDS = 10;
  private static final int WRITE_SET_FIELD = 12;
  private static final int APPLY_SET_FIELD = 14;

  /** Added to a property's number, for that of table-miss rules. */
  private static final int FOR_MISSES = 1;

  private static final int NAME_BYTES = 32;
  private static final int ID_BYTES = 4;

  private TableFeatures() {}

  static void write(int table, ByteBuf out) {
    out.writeShort(0)
        .writeByte(table)
        .writeZero(5)
        .writeBytes(Messages.text("table" + table, NAME_BYTES))
        .writeLong(-1) // every bit of metadata can be matched
        .writeLong(-1) // and written
        .writeZero(Integer.BYTES)
        .writeInt(FlowTables.MOST_RULES);
    writeFields(MATCH, field -> true, out);
    writeFields(WILDCARDS, field -> true, out);
    writeAbilities(table, 0, out);
    // The specification lets these be left out, but Floodlight then installs no table-miss rule.
    writeAbilities(table, FOR_MISSES, out);
    out.setShort(0, out.writerIndex());
  }

  private static void writeAbilities(int table, int variant, ByteBuf out) {
    writeTypes(INSTRUCTIONS + variant, InstructionCodec.TYPES, out);
    IntStream later = IntStream.range(table + 1, FlowTables.COUNT);
    Messages.writeItem(NEXT_TABLES + variant, out, () -> later.forEach(out::writeByte));
    writeTypes(WRITE_ACTIONS + variant, ActionCodec.TYPES, out);
    writeTypes(APPLY_ACTIONS + variant, ActionCodec.TYPES, out);
    writeFields(WRITE_SET_FIELD + variant, Field::isSettable, out);
    writeFields(APPLY_SET_FIELD + variant, Field::isSettable, out);
  }

  private static void writeTypes(int property, List<Integer> types, ByteBuf out) {
    Messages.writeItem(
        property, out, () -> types.forEach(type -> out.writeShort(type).writeShort(ID_BYTES)));
  }

  private static void writeFields(int property, Predicate<Field> chosen, ByteBuf out) {
    IntStream headers =
        Field.NUMBERED.stream()
            .filter(chosen)
            .mapToInt(field -> field.oxm(property == MATCH && field.isMaskable()));
    Messages.writeItem(property, out, () -> headers.forEach(out::writeInt));
  }
}
