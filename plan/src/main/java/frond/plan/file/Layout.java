package frond.plan.file;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.util.MinimalPrettyPrinter;
import java.io.IOException;

/** Puts each node, link and entry on a line of its own, so that plans can be read and compared. */
final class Layout extends MinimalPrettyPrinter {
  private static final long serialVersionUID = 1L;
  private static final int DEEPEST_BROKEN_OBJECT = 2;

  @Override
  public void writeStartObject(JsonGenerator json) throws IOException {
    if (json.getOutputContext().getParent().inArray()) {
      breakLine(json, depth(json) - 1);
    }
    super.writeStartObject(json);
  }

  @Override
  public void beforeObjectEntries(JsonGenerator json) throws IOException {
    if (depth(json) <= DEEPEST_BROKEN_OBJECT) {
      breakLine(json, depth(json));
    }
  }

  @Override
  public void writeObjectEntrySeparator(JsonGenerator json) throws IOException {
    super.writeObjectEntrySeparator(json);
    beforeObjectEntries(json);
  }

  private static int depth(JsonGenerator json) {
    return json.getOutputContext().getNestingDepth();
  }

  private static void breakLine(JsonGenerator json, int indent) throws IOException {
    json.writeRaw("\n" + " ".repeat(indent));
  }
}
