package frond.cli.web.data;

import com.fasterxml.jackson.annotation.JsonProperty;
import frond.plan.Buffer;
import org.jspecify.annotations.Nullable;

/** A buffer, with the way that feeds it; a node's pool has none. */
record BufferData(int node, @Nullable Integer way, @JsonProperty("class") int bufferClass) {
  static BufferData of(Buffer buffer, LinkDirections directions) {
    boolean pooled = buffer.port() == Buffer.NODE_POOL;
    return new BufferData(buffer.node(), pooled ? null : directions.into(buffer), buffer.lane());
  }
}
