package frond.routing.foreign.opensm;

import static java.nio.charset.StandardCharsets.UTF_8;

import frond.topologies.support.BadInputException;
import frond.topologies.text.Place;
import frond.topologies.text.Source;
import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;
import java.util.regex.Pattern;

/**
 * Lines as bytes, with a cursor in the current one. A dump has a line for every switch and LID,
 * millions in all, and making a string of each would take longer than checking the tables.
 */
final class ByteLines {
  static final int NO_NUMBER = -1;

  private static final int LONGEST_LINE = 1 << 16;
  private static final int MOST_DIGITS = 7;
  private static final int MOST_TITLE_LINES = 5;
  private static final int GUID_DIGITS = 16;
  private static final byte[] BYTE_ORDER_MARK = "\uFEFF".getBytes(UTF_8);
  private static final Pattern REMARK =
      Pattern.compile("(?:#|(?i:ibwarn)\\b|\\*\\*\\* WARNING).*|[\\s,;]*");

  private final InputStream in;
  private final String source;
  private final byte[] buffer = new byte[4 * LONGEST_LINE];
  private int filled;
  private int start;
  private int end = -1;
  private int at;
  private long number;
  private boolean lastLineIsOpen;
  private boolean pastTitle;

  ByteLines(InputStream in, String source) {
    this.in = in;
    this.source = source;
  }

  /** Moves to the next line, past its leading blanks; false at the end of the file. */
  boolean next() throws IOException {
    start = Math.min(end + 1, filled);
    end = lineEnd(start);
    if (end == filled) {
      int kept = filled - start;
      if (kept > LONGEST_LINE) {
        throw new Place(source, number + 1).bad("the line is too long for a table's");
      }
      System.arraycopy(buffer, start, buffer, 0, kept);
      filled = kept + in.readNBytes(buffer, kept, buffer.length - kept);
      start = 0;
      end = lineEnd(Math.max(0, kept - 1));
      if (filled == 0) {
        return false;
      }
      lastLineIsOpen = end == filled;
    }
    number++;
    at = start;
    if (number == 1
        && Arrays.equals(
            buffer, 0, BYTE_ORDER_MARK.length, BYTE_ORDER_MARK, 0, BYTE_ORDER_MARK.length)) {
      at += BYTE_ORDER_MARK.length;
    }
    skipBlanks();
    return true;
  }

  private int lineEnd(int from) {
    int position = from;
    while (position < filled && !endsLine(position)) {
      position++;
    }
    return position;
  }

  private boolean endsLine(int position) {
    return buffer[position] == '\n'
        || (buffer[position] == '\r' && position + 1 < filled && buffer[position + 1] != '\n');
  }

  /** Whether the file ended without a line end. */
  boolean lastLineIsOpen() {
    return lastLineIsOpen;
  }

  String source() {
    return source;
  }

  BadInputException expected(String what) {
    return place().bad("expected " + what + ", not " + Source.quote(text()));
  }

  /** Refuses whatever is left of the line, but for a comment. */
  void requireEnd(String expected) {
    if (at < end && buffer[at] != '#') {
      throw expected(expected);
    }
  }

  /** Lets an empty line, a comment or a title above all entries pass, and refuses any other. */
  void skipRemark(String expected) {
    boolean isTitle =
        !pastTitle
            && number <= MOST_TITLE_LINES
            && !text().contains("0x")
            && !text().contains("\0");
    if (!isTitle && !REMARK.matcher(text()).matches()) {
      throw expected(expected);
    }
  }

  Place place() {
    return new Place(source, number);
  }

  /** The whole line, without a byte-order mark or blanks at its ends. */
  String text() {
    return new String(buffer, start, end - start, UTF_8).replace("\uFEFF", "").strip();
  }

  boolean takeHexPrefix() {
    boolean found = at + 1 < end && buffer[at] == '0' && (buffer[at + 1] | ' ') == 'x';
    at += found ? 2 : 0;
    return found;
  }

  boolean isAtDigit() {
    return at < end && Character.isDigit(buffer[at]);
  }

  /** Reads the hex digits of a GUID, and the separators after them. */
  long takeGuid() {
    int first = at;
    long value = 0;
    for (int digit; at < end && (digit = Character.digit(buffer[at], 16)) >= 0; at++) {
      value = (value << 4) | digit;
    }
    if (at == first || at - first > GUID_DIGITS) {
      throw expected("a GUID");
    }
    skipBlanks();
    return value;
  }

  /** Reads a number and the separators after it, or answers {@link #NO_NUMBER}. */
  int takeNumber(int radix) {
    int first = at;
    int value = 0;
    for (int digit; at < end && (digit = Character.digit(buffer[at], radix)) >= 0; at++) {
      value = value * radix + digit;
    }
    int past = at;
    pastTitle = true;
    skipBlanks();
    boolean whole = at > past || at == end;
    return past > first && past - first <= MOST_DIGITS && whole ? value : NO_NUMBER;
  }

  private void skipBlanks() {
    while (at < end
        && ((buffer[at] & 0xff) <= ' '
            || buffer[at] == ':'
            || buffer[at] == ','
            || buffer[at] == ';')) {
      at++;
    }
  }
}
