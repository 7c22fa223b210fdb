package frond.cli.console;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.util.Arrays;
import org.junit.jupiter.api.Test;

class OutputTest {
  @Test
  void tableAlignsNumbersRightAndEscapesControlCharacters() {
    TextTable table = new TextTable("name", "n");
    table.add("a\u001b[2J", Text.count(1200));
    table.add("b", 7);
    assertThat(table.lines())
        .containsExactly("  name          n", "  a\\x1b[2J  1,200", "  b             7");
  }

  @Test
  void csvKeepsFormulasInertAndNumbersNumeric() throws IOException {
    StringBuilder out = new StringBuilder();
    Csv.printRow(out, Arrays.asList("=1+1", "a,b", -2.5, null, "\t@x"));
    assertThat(out).hasToString("'=1+1,\"a,b\",-2.5,,'\t@x\n");
  }

  @Test
  void nounsAgreeWithTheirCounts() {
    assertThat(Text.count(1, "class")).isEqualTo("1 class");
    assertThat(Text.count(2, "switch")).isEqualTo("2 switches");
    assertThat(Text.count(1000, "entry")).isEqualTo("1,000 entries");
  }
}
