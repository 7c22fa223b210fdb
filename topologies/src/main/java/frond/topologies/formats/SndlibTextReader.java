package frond.topologies.formats;

import frond.topologies.read.Draft;
import frond.topologies.read.NodeDraft;
import frond.topologies.text.Place;
import frond.topologies.text.Source;
import java.util.Locale;

/** SNDlib's native format: named sections in round brackets. */
final class SndlibTextReader {
  private record Ends(Place place, String from, String to) {}

  private final TextCursor text;
  private final Draft draft;
  private final SndlibNetwork network;

  private SndlibTextReader(Source source, Draft draft) {
    text = new TextCursor(source);
    this.draft = draft;
    network = new SndlibNetwork(draft);
  }

  static void read(Source source, Draft draft) {
    new SndlibTextReader(source, draft).readSections();
  }

  private void readSections() {
    if (take("?")) {
      text.takeWhile(c -> c != '\n');
    }
    boolean hasLinks = false;
    for (text.skipBlanks(); text.peek() != TextCursor.END; text.skipBlanks()) {
      String section = word().toUpperCase(Locale.ROOT);
      hasLinks |= section.equals("LINKS");
      expect("(");
      switch (section) {
        case "NODES" -> each(this::node);
        case "LINKS" -> each(this::link);
        case "DEMANDS" -> each(this::demand);
        default -> skipToClosingBracket();
      }
    }
    if (!hasLinks) {
      throw text.place().bad(TextCursor.CUT_OFF + ": no LINKS");
    }
    network.finish(/* mayBeDegrees= */ true);
  }

  private void each(Runnable item) {
    while (!take(")")) {
      item.run();
    }
  }

  private void node() {
    NodeDraft node = draft.declare(text.place(), word());
    if (take("(") && !take(")")) {
      network.locate(node, number("longitude"), number("latitude"));
      expect(")");
    }
  }

  /** The start of a link or a demand: {@code id ( source target )}. */
  private Ends ends() {
    Place place = text.place();
    word();
    expect("(");
    Ends ends = new Ends(place, word(), word());
    expect(")");
    return ends;
  }

  private void link() {
    Ends ends = ends();
    double capacity = number("installed capacity");
    number("capacity's cost");
    double routingCost = number("routing cost");
    number("set-up cost");
    if (take("(")) {
      skipToClosingBracket();
    }
    network.link(ends.place(), ends.from(), ends.to(), capacity, routingCost);
  }

  private void demand() {
    Ends ends = ends();
    draft
        .demands()
        .add(ends.place(), ends.from(), ends.to(), number("routing unit") * number("demand"));
    word();
  }

  private void skipToClosingBracket() {
    for (long depth = 1; depth > 0; ) {
      if (take("(")) {
        depth++;
      } else if (take(")")) {
        depth--;
      } else {
        word();
      }
    }
  }

  private double number(String what) {
    String word = word();
    return text.place().number(what, word.replaceFirst(",$", ""));
  }

  private String word() {
    text.skipBlanks();
    String word = text.takeWhile(c -> !Character.isWhitespace(c) && c != '(' && c != ')');
    if (word.isEmpty()) {
      throw text.expected("a name or a number");
    }
    return word;
  }

  private boolean take(String symbol) {
    text.skipBlanks();
    return text.take(symbol);
  }

  private void expect(String symbol) {
    if (!take(symbol)) {
      throw text.expected("'" + symbol + "'");
    }
  }
}
