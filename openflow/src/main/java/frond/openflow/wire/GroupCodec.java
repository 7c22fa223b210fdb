package frond.openflow.wire;

import frond.openflow.flow.Group;
import frond.openflow.flow.Group.Bucket;
import frond.openflow.net.PortNumber;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.Unpooled;
import java.util.ArrayList;
import java.util.List;

/**
 * Groups, as they stand in a group-mod after its command, and in a description after its length.
 *
 * <pre>
 * | type | pad | id | buckets       a bucket: | length | weight | watch port | watch group | pad |
 *   1      1     4                              2        2        4            4             4
 * </pre>
 *
 * A bucket's actions follow its padding.
 */
public final class GroupCodec {
  // The commands of a group-mod.
  public static final int ADD = 0;
  public static final int MODIFY = 1;
  public static final int DELETE = 2;

  private static final List<Group.Type> TYPES = List.of(Group.Type.values());
  private static final int BUCKET_BYTES = 16;

  private GroupCodec() {}

  /** The type's number, which is also its bit and its place in a switch's group features. */
  public static int numberOf(Group.Type type) {
    return TYPES.indexOf(type);
  }

  /** Reads all that is left, or refuses it. */
  public static Group read(ByteBuf in) {
    int type = in.readUnsignedByte();
    long id = in.skipBytes(1).readUnsignedInt();
    Fault.GROUP_BAD_TYPE.unless(type < TYPES.size());
    Fault.GROUP_INVALID.unless(id <= Group.LAST_ID);
    List<Bucket> buckets = new ArrayList<>();
    while (in.isReadable()) {
      Fault.GROUP_BAD_BUCKET.unless(in.isReadable(BUCKET_BYTES));
      int length = in.getUnsignedShort(in.readerIndex());
      Fault.GROUP_BAD_BUCKET.unless(length >= BUCKET_BYTES && in.isReadable(length));
      ByteBuf bucket = in.readSlice(length).skipBytes(Short.BYTES);
      buckets.add(
          new Bucket(
              bucket.readUnsignedShort(),
              PortNumber.of(bucket.readInt()),
              bucket.readUnsignedInt(),
              ActionCodec.read(bucket.skipBytes(Integer.BYTES))));
    }
    return new Group(id, TYPES.get(type), buckets);
  }

  /** Whether a reply can describe it, which takes a little more than a group-mod. */
  public static boolean fitsInMessage(Group group) {
    ByteBuf reply = Unpooled.buffer().writeZero(2 * Messages.HEADER + Short.BYTES);
    return write(group, reply).writerIndex() <= Messages.MOST_BYTES;
  }

  /** Writes it so that the buckets start at a multiple of 8 bytes. */
  public static ByteBuf write(Group group, ByteBuf out) {
    out.writeByte(numberOf(group.type())).writeZero(1).writeInt((int) group.id());
    for (Bucket bucket : group.buckets()) {
      int start = out.writerIndex();
      out.writeShort(0)
          .writeShort(bucket.weight())
          .writeInt(bucket.watchPort().bits())
          .writeInt((int) bucket.watchGroup())
          .writeZero(Integer.BYTES);
      ActionCodec.write(bucket.actions(), out);
      out.setShort(start, out.writerIndex() - start);
    }
    return out;
  }
}
