package frond.topologies.formats;

import frond.topologies.support.BadInputException;
import frond.topologies.text.Place;
import frond.topologies.text.Source;
import java.util.function.IntPredicate;

/** A position in a text that knows its line, for the formats with brackets. */
final class TextCursor {
  static final int END = -1;
  static final String CUT_OFF = "the file ends early; it may be cut off";

  private final String source;
  private final String text;
  private int at;
  private long line = 1;

  TextCursor(Source source) {
    this.source = source.name();
    text = source.text();
  }

  Place place() {
    return new Place(source, at == text.length() && text.endsWith("\n") ? line - 1 : line);
  }

  int peek() {
    return at < text.length() ? text.charAt(at) : END;
  }

  boolean startsWith(String word) {
    return text.startsWith(word, at);
  }

  /** The next character; there must be one. */
  char next() {
    if (at == text.length()) {
      throw place().bad(CUT_OFF);
    }
    char c = text.charAt(at++);
    if (c == '\n') {
      line++;
    }
    return c;
  }

  /** Steps over a word without a line end, if it comes next. */
  boolean take(String word) {
    boolean found = startsWith(word);
    if (found) {
      at += word.length();
    }
    return found;
  }

  String takeWhile(IntPredicate accepted) {
    int start = at;
    while (at < text.length() && accepted.test(text.charAt(at))) {
      next();
    }
    return text.substring(start, at);
  }

  /** Steps over white space and comments in the styles of the shell and of C. */
  void skipBlanks() {
    while (true) {
      if (peek() == '#' || startsWith("//")) {
        takeWhile(c -> c != '\n');
      } else if (take("/*")) {
        while (!take("*/")) {
          next();
        }
      } else if (Character.isWhitespace(peek()) || peek() == '\u00a0') {
        next();
      } else {
        return;
      }
    }
  }

  /** The error for finding something other than {@code what} here. */
  BadInputException expected(String what) {
    if (peek() == END) {
      return place().bad(CUT_OFF);
    }
    Place place = place();
    String found = next() + takeWhile(c -> !Character.isWhitespace(c));
    return place.bad("expected " + what + ", not " + Source.quote(found));
  }
}
