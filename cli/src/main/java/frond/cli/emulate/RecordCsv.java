package frond.cli.emulate;

import com.fasterxml.jackson.core.type.TypeReference;
import com.fasterxml.jackson.databind.json.JsonMapper;
import frond.cli.console.Csv;
import frond.emulator.engine.DropCause;
import frond.topologies.support.Spelling;
import frond.topologies.support.WholeFile;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Writes records as CSV, under the names that they have in JSON. */
final class RecordCsv {
  private static final JsonMapper MAPPER = new JsonMapper();

  private RecordCsv() {}

  /** A header and a row for each record; without records the file is empty. */
  static void write(Path file, List<?> records) {
    WholeFile.writeText(
        file,
        out -> {
          for (int row = 0; row < records.size(); row++) {
            Map<String, Object> cells = cells(records.get(row));
            if (row == 0) {
              Csv.printRow(out, new ArrayList<>(cells.keySet()));
            }
            Csv.printRow(out, new ArrayList<>(cells.values()));
          }
        });
  }

  /** Drops become a column for each cause, so that all rows have the same columns. */
  private static Map<String, Object> cells(Object record) {
    Map<String, Object> cells =
        MAPPER.convertValue(record, new TypeReference<LinkedHashMap<String, Object>>() {});
    if (cells.remove("drops") instanceof Map<?, ?> drops) {
      for (DropCause cause : DropCause.values()) {
        Object count = drops.get(Spelling.of(cause));
        cells.put("drops." + Spelling.of(cause), count == null ? 0 : count);
      }
    }
    // After the older columns, so that those keep their places.
    cells.remove("cutOff");
    if (cells.containsKey("cutOffPairs")) {
      List.of("cutOffPairs", "reordered", "completionTime")
          .forEach(name -> cells.put(name, cells.remove(name)));
    }
    return cells;
  }
}
