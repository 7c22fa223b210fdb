package frond.cli.console;

import java.io.IOException;
import java.util.List;
import org.apache.commons.csv.CSVFormat;

/** CSV in which text stays text: a spreadsheet takes no cell for a formula. */
public final class Csv {
  private static final CSVFormat FORMAT =
      CSVFormat.RFC4180.builder().setRecordSeparator('\n').get();

  private Csv() {}

  /** Prints one row. Numbers are written as they are, and null as an empty cell. */
  public static void printRow(Appendable out, List<?> cells) throws IOException {
    FORMAT.printRecord(
        out,
        cells.stream().map(cell -> cell instanceof String text ? inert(text) : cell).toArray());
  }

  private static String inert(String text) {
    boolean formula = !text.isBlank() && "=+-@".indexOf(text.strip().charAt(0)) >= 0;
    return formula ? "'" + text : text;
  }
}
