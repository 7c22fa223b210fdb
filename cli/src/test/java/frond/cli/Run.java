package frond.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.json.JsonMapper;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.Arrays;
import java.util.List;

/** One run of the frond command inside the test's own JVM. */
public record Run(int status, String out, String err) {
  private static final JsonMapper MAPPER = new JsonMapper();

  /** Runs frond; paths and numbers may be passed as they are. */
  public static Run frond(Object... args) {
    StringWriter out = new StringWriter();
    StringWriter err = new StringWriter();
    String[] words = Arrays.stream(args).map(Object::toString).toArray(String[]::new);
    int status = Frond.run(new PrintWriter(out), new PrintWriter(err), words);
    return new Run(status, out.toString(), err.toString());
  }

  public Run exits(int expected) {
    assertThat(status).as("exit status; output:%n%s%s", out, err).isEqualTo(expected);
    return this;
  }

  /** Asserts the treatment of bad input: status 2, no output, one message with these words. */
  public void isRefused(String... words) {
    exits(2);
    assertThat(out).isEmpty();
    assertThat(err).hasLineCount(1).startsWith("frond: ").contains(words);
  }

  /** The only line of output. */
  public JsonNode json() {
    assertThat(out).hasLineCount(1);
    return parse(out);
  }

  public List<JsonNode> jsonLines() {
    return out.lines().map(Run::parse).toList();
  }

  private static JsonNode parse(String line) {
    try {
      return MAPPER.readTree(line);
    } catch (JsonProcessingException e) {
      throw new AssertionError("not JSON: " + line, e);
    }
  }
}
