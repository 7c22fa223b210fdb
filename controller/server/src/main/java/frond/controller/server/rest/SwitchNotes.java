package frond.controller.server.rest;

import static java.nio.charset.StandardCharsets.UTF_8;

import frond.openflow.flow.Criterion;
import frond.openflow.flow.Field;
import frond.openflow.flow.FlowRule;
import frond.openflow.flow.Selector;
import frond.openflow.flow.Treatment;
import frond.openflow.net.MacAddress;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.zip.CRC32;

/**
 * Short texts, kept in a switch as rules that no packet can match: they stand in table 0 and ask
 * for metadata, which is 0 there. Each holds 12 bytes of its text in its two MAC addresses.
 *
 * <pre>
 * metadata: | the text's CRC-32 | its length | this piece's place in it |
 *             32 bits             16           16
 * </pre>
 */
final class SwitchNotes {
  static final int MOST_BYTES = 512;

  private static final int MAC_BYTES = 6;
  private static final int PIECE_BYTES = 2 * MAC_BYTES;
  private static final int LOW_16 = 0xffff;

  private SwitchNotes() {}

  /** The rules for a text that is not empty. */
  static List<FlowRule> write(String text) {
    byte[] bytes = text.getBytes(UTF_8);
    ByteBuffer padded = ByteBuffer.wrap(Arrays.copyOf(bytes, bytes.length + PIECE_BYTES));
    List<FlowRule> rules = new ArrayList<>();
    for (int at = 0; at < bytes.length; at += PIECE_BYTES) {
      Selector piece =
          Selector.ALL
              .with(Field.METADATA, label(bytes) | at)
              .with(Field.ETH_DST, MacAddress.at(padded, at).value())
              .with(Field.ETH_SRC, MacAddress.at(padded, at + MAC_BYTES).value());
      rules.add(new FlowRule(0, 0, piece, Treatment.DROP));
    }
    return rules;
  }

  /** The texts that these rules hold whole. */
  static Set<String> read(List<FlowRule> rules) {
    Map<Long, ByteBuffer> texts = new HashMap<>();
    for (FlowRule rule : rules) {
      long metadata = value(rule, Field.METADATA);
      int at = (int) metadata & LOW_16;
      if (at < length(metadata) && length(metadata) <= MOST_BYTES) {
        texts
            .computeIfAbsent(metadata - at, label -> ByteBuffer.allocate(MOST_BYTES + PIECE_BYTES))
            .put(at, new MacAddress(value(rule, Field.ETH_DST)).bytes())
            .put(at + MAC_BYTES, new MacAddress(value(rule, Field.ETH_SRC)).bytes());
      }
    }
    Set<String> whole = new HashSet<>();
    texts.forEach(
        (label, padded) -> {
          byte[] bytes = new byte[length(label)];
          padded.get(0, bytes);
          if (label(bytes) == label) {
            whole.add(new String(bytes, UTF_8));
          }
        });
    return whole;
  }

  private static long label(byte[] text) {
    CRC32 checksum = new CRC32();
    checksum.update(text);
    return (checksum.getValue() << Integer.SIZE) | ((long) text.length << Short.SIZE);
  }

  private static int length(long metadata) {
    return (int) (metadata >>> Short.SIZE) & LOW_16;
  }

  private static long value(FlowRule rule, Field field) {
    return rule.selector().get(field).map(Criterion::value).orElse(0L);
  }
}
