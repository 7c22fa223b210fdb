package frond.topologies.formats;

import frond.topologies.support.BadInputException;
import frond.topologies.text.Place;
import frond.topologies.text.Source;

/** The tokens of Graphviz's DOT language. */
final class DotScanner {
  /** A name, a numeral, a quoted string or an HTML string. Only a bare one can be a keyword. */
  record Word(String text, boolean bare, Place place) {
    boolean is(String keyword) {
      return bare && text.equalsIgnoreCase(keyword);
    }
  }

  private final TextCursor text;

  DotScanner(Source source) {
    text = new TextCursor(source);
  }

  Place place() {
    text.skipBlanks();
    return text.place();
  }

  boolean atEnd() {
    text.skipBlanks();
    return text.peek() == TextCursor.END;
  }

  boolean at(String symbol) {
    text.skipBlanks();
    return text.startsWith(symbol);
  }

  boolean take(String symbol) {
    text.skipBlanks();
    return text.take(symbol);
  }

  void expect(String symbol) {
    if (!take(symbol)) {
      throw expected("'" + symbol + "'");
    }
  }

  BadInputException expected(String what) {
    return text.expected(what);
  }

  Word id() {
    Place place = place();
    if (text.peek() == '"') {
      StringBuilder joined = new StringBuilder();
      do {
        expect("\"");
        appendQuoted(joined);
      } while (take("+"));
      return new Word(joined.toString(), false, place);
    }
    if (text.take("<")) {
      return new Word(html(), false, place);
    }
    String sign = !text.startsWith("--") && !text.startsWith("->") && text.take("-") ? "-" : "";
    String word =
        text.takeWhile(c -> Character.isLetterOrDigit(c) || c == '_' || c == '.' || c > 160);
    if (word.isEmpty()) {
      throw sign.isEmpty() ? expected("a name") : place.bad("a name with '-' in it needs quotes");
    }
    if (text.peek() == '-' && !text.startsWith("--") && !text.startsWith("->")) {
      text.next();
      throw text.peek() == TextCursor.END
          ? expected("a name")
          : place.bad("the name " + Source.quote(word + "-...") + " needs quotes");
    }
    return new Word(sign + word, true, place);
  }

  private void appendQuoted(StringBuilder into) {
    for (char c = text.next(); c != '"'; c = text.next()) {
      if (c != '\\') {
        into.append(c);
      } else if (text.peek() == '"' || text.peek() == '\\') {
        into.append(text.next());
      } else if (text.peek() == '\n') {
        text.next();
      } else {
        into.append(c);
      }
    }
  }

  private String html() {
    StringBuilder inside = new StringBuilder();
    int depth = 1;
    while (true) {
      char c = text.next();
      depth += c == '<' ? 1 : c == '>' ? -1 : 0;
      if (depth == 0) {
        return inside.toString();
      }
      inside.append(c);
    }
  }
}
