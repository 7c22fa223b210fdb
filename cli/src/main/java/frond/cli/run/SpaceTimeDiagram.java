package frond.cli.run;

import frond.cli.console.Text;
import frond.protocols.check.Outcome;
import frond.protocols.runtime.Kind;
import frond.protocols.runtime.Step;
import java.io.IOException;
import java.io.Writer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import javax.xml.stream.XMLOutputFactory;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamWriter;

/**
 * A run as SVG: a line down the page for each node, a row for each step, and an arrow for each
 * message. The words stand beside the drawing, so that they never cover an arrow.
 */
public final class SpaceTimeDiagram {
  public static final int MOST_STEPS = 2_000;

  private static final int ROW = 22;
  private static final int TOP = 84;
  private static final int LEFT = 64;
  private static final int LEAST_COLUMN = 64;
  private static final int LONGEST_HEADING = 16;
  private static final int LONGEST_LINE = 120; // of a caption, which goes on below
  private static final int LINE = 15;
  private static final double LETTER = 7.3; // the width of one, in the 12 px monospace font
  private static final List<String> COLOURS =
      List.of("#0072b2", "#009e73", "#b36b00", "#a64d85", "#5b4bb5", "#3d8fa8", "#666666");
  private static final String STYLE =
      "text{font:12px monospace;fill:#222;white-space:pre}.title{font-size:15px;font-weight:bold}"
          + ".name{font-weight:bold;text-anchor:middle}.tick{fill:#777;text-anchor:end}"
          + ".life{stroke:#aaa}.row{stroke:#f0f0f0}.down{stroke:#c00;stroke-width:5;opacity:.3}"
          + "text.bad{fill:#c00;font-weight:bold}path.bad{stroke:#c00;stroke-width:2}";

  private final XMLStreamWriter xml;
  private final Outcome run;
  private final List<Step> steps;
  private final Map<String, Integer> columns = new LinkedHashMap<>(); // each node's x
  private final Map<String, String> colourByMessageType = new HashMap<>();
  private final int captionX;
  private final List<List<String>> captions;
  private final int[] rowY; // by row, and one more for the end

  private SpaceTimeDiagram(XMLStreamWriter xml, Outcome run) {
    this.xml = xml;
    this.run = run;
    steps = run.steps().stream().limit(MOST_STEPS).toList();
    Set<String> involved = new HashSet<>();
    steps.forEach(step -> involved.add(step.node()));
    List<String> shown = run.nodes().stream().filter(involved::contains).toList();
    int longest = shown.stream().mapToInt(String::length).max().orElse(0);
    int width = Math.max(LEAST_COLUMN, widthOf(Math.min(longest, LONGEST_HEADING) + 1));
    shown.forEach(node -> columns.put(node, LEFT + columns.size() * width + width / 2));
    captionX = LEFT + shown.size() * width;
    captions = steps.stream().map(SpaceTimeDiagram::caption).toList();
    rowY = new int[steps.size() + 1];
    rowY[0] = TOP;
    for (int row = 0; row < steps.size(); row++) {
      rowY[row + 1] = rowY[row] + ROW + (captions.get(row).size() - 1) * LINE;
    }
  }

  /** Draws the first {@link #MOST_STEPS} steps, and only the nodes that take one. */
  public static void write(String title, Outcome run, List<String> leftOut, Writer out)
      throws IOException {
    try {
      XMLStreamWriter xml = XMLOutputFactory.newDefaultFactory().createXMLStreamWriter(out);
      new SpaceTimeDiagram(xml, run).draw(title, leftOut);
      xml.flush();
    } catch (XMLStreamException e) {
      throw new IOException(e.getMessage(), e);
    }
  }

  private void draw(String title, List<String> leftOut) throws XMLStreamException {
    String verdict =
        run.violation()
            .map(failed -> "FAILED: " + failed.property())
            .orElse(
                leftOut.isEmpty()
                    ? "All properties held."
                    : "All properties held, on part of the network: see the foot.");
    String summary = "Seed %d, %s. ".formatted(run.seed(), Text.count(run.messages(), "message"));
    int longestCaption =
        captions.stream().flatMap(List::stream).mapToInt(String::length).max().orElse(0);
    int longestHeading = Math.max(title.length() * 5 / 4, (summary + verdict).length());
    List<String> footnote = leftOut.stream().flatMap(text -> wrapped(text).stream()).toList();
    int longestFootnote = footnote.stream().mapToInt(String::length).max().orElse(0);
    int width =
        Math.max(
                captionX + widthOf(longestCaption),
                widthOf(Math.max(longestHeading, longestFootnote)))
            + 32;
    int height = y(steps.size()) + ROW + footnote.size() * LINE;
    xml.writeStartElement("svg");
    xml.writeDefaultNamespace("http://www.w3.org/2000/svg");
    attributes("width", width, "height", height, "viewBox", "0 0 " + width + " " + height);
    element("title", title);
    element("style", STYLE);
    element("rect", "", "width", "100%", "height", "100%", "fill", "white");
    element("text", title, "x", 16, "y", 24, "class", "title");
    element("text", summary + verdict, "x", 16, "y", 42, "class", run.passed() ? "" : "bad");
    element("text", "tick", "x", LEFT - 8, "y", TOP - 16, "class", "tick");
    for (int row = 0; row < steps.size(); row++) {
      line(LEFT, y(row), captionX - 6, y(row), "class", "row");
    }
    for (Map.Entry<String, Integer> column : columns.entrySet()) {
      int x = column.getValue();
      element(
          "text", cut(column.getKey(), LONGEST_HEADING), "x", x, "y", TOP - 16, "class", "name");
      line(x, TOP - 10, x, y(steps.size()), "class", "life");
    }
    for (int row = 0; row < steps.size(); row++) {
      drawStep(row);
    }
    for (int line = 0; line < footnote.size(); line++) {
      element("text", footnote.get(line), "x", 16, "y", y(steps.size()) + ROW + line * LINE);
    }
    xml.writeEndElement();
  }

  private void drawStep(int row) throws XMLStreamException {
    Step step = steps.get(row);
    int x = x(step);
    boolean missed = step.kind() == Kind.LOSE || step.kind() == Kind.DROP;
    boolean fault = missed || step.kind() == Kind.DUPLICATE || step.kind().isIncident();
    xml.writeStartElement("g");
    element("title", step.node() + " " + StepText.of(step));
    if (step.cause() != null) {
      drawArrow(step.cause(), row, missed);
    }
    if (step.kind() == Kind.CRASH) {
      line(x, y(row), x, y(restartAfter(row)), "class", "down");
    }
    if (missed || step.kind() == Kind.CRASH) {
      element(
          "path",
          "",
          "d",
          "M%d %dl10 10m0 -10l-10 10".formatted(x - 5, y(row) - 5),
          "class",
          "bad");
    } else {
      String fill = fault ? "#c00" : step.notes().isEmpty() ? "white" : "#222";
      element("circle", "", "cx", x, "cy", y(row), "r", 3.5, "fill", fill, "stroke", "#222");
    }
    element("text", Long.toString(step.time()), "x", LEFT - 8, "y", y(row) + 4, "class", "tick");
    int baseline = y(row) + 4;
    for (String line : captions.get(row)) {
      element("text", line, "x", captionX, "y", baseline, "class", fault ? "bad" : "");
      baseline += LINE;
    }
    xml.writeEndElement();
  }

  private void drawArrow(int fromRow, int toRow, boolean missed) throws XMLStreamException {
    String type = Objects.requireNonNull(steps.get(toRow).message()).split("\\W", 2)[0];
    String colour =
        colourByMessageType.computeIfAbsent(
            type, unseen -> COLOURS.get(colourByMessageType.size() % COLOURS.size()));
    int fromX = x(steps.get(fromRow));
    int toX = x(steps.get(toRow));
    String dashes = missed ? "4 3" : "none";
    line(fromX, y(fromRow), toX, y(toRow), "stroke", colour, "stroke-dasharray", dashes);
    if (!missed) {
      long degrees = Math.round(Math.toDegrees(Math.atan2(y(toRow) - y(fromRow), toX - fromX)));
      String place = "translate(%d %d)rotate(%d)".formatted(toX, y(toRow), degrees);
      element("path", "", "d", "M-4 0l-9 -3.5v7z", "fill", colour, "transform", place);
    }
  }

  private int restartAfter(int crashRow) {
    String node = steps.get(crashRow).node();
    int row = crashRow;
    while (row < steps.size()
        && !(steps.get(row).kind() == Kind.RESTART && steps.get(row).node().equals(node))) {
      row++;
    }
    return row;
  }

  private static List<String> caption(Step step) {
    List<String> parts = new ArrayList<>(List.of(step.node() + " " + StepText.of(step)));
    parts.addAll(step.notes());
    return wrapped(String.join("; ", parts));
  }

  /** In lines, which break after a space. */
  private static List<String> wrapped(String text) {
    List<String> lines = new ArrayList<>();
    StringBuilder line = new StringBuilder();
    for (String word : text.split("(?<= )", -1)) {
      if (!line.isEmpty() && line.length() + word.length() > LONGEST_LINE) {
        lines.add(line.toString());
        line.setLength(0);
      }
      line.append(word);
    }
    lines.add(line.toString());
    return lines;
  }

  private static String cut(String text, int mostLetters) {
    return text.codePointCount(0, text.length()) <= mostLetters
        ? text
        : text.substring(0, text.offsetByCodePoints(0, mostLetters - 1)) + "…";
  }

  private int x(Step step) {
    return Objects.requireNonNull(columns.get(step.node()));
  }

  private int y(int row) {
    return rowY[row];
  }

  private static int widthOf(int letters) {
    return (int) Math.ceil(letters * LETTER);
  }

  private void line(int x1, int y1, int x2, int y2, Object... more) throws XMLStreamException {
    xml.writeEmptyElement("line");
    attributes("x1", x1, "y1", y1, "x2", x2, "y2", y2);
    attributes(more);
  }

  /** The writer escapes markup; control characters, which XML cannot hold, are spelled out. */
  private void element(String name, String text, Object... attributes) throws XMLStreamException {
    xml.writeStartElement(name);
    attributes(attributes);
    xml.writeCharacters(Text.printable(text));
    xml.writeEndElement();
    xml.writeCharacters("\n");
  }

  private void attributes(Object... namesAndValues) throws XMLStreamException {
    for (int at = 0; at < namesAndValues.length; at += 2) {
      xml.writeAttribute(namesAndValues[at].toString(), namesAndValues[at + 1].toString());
    }
  }
}
