package frond.topologies.formats;

import frond.topologies.read.Draft;
import frond.topologies.read.Loaded;
import frond.topologies.read.ReadOptions;
import frond.topologies.text.Source;

/** The formats that frond reads. */
public enum Format {
  NODE_LINK("node-link JSON"),
  EDGE_LIST("edge list");

  private final String title;

  Format(String title) {
    this.title = title;
  }

  public static Format of(Source source) {
    return source.head().strip().startsWith("{") ? NODE_LINK : EDGE_LIST;
  }

  public String title() {
    return title;
  }

  public Loaded read(Source source, ReadOptions options) {
    Draft draft = new Draft(source.name(), source.stem(), options);
    switch (this) {
      case NODE_LINK -> JsonCursor.readFile(source, json -> NodeLinkReader.read(json, draft));
      case EDGE_LIST -> EdgeListReader.read(source, draft);
    }
    return draft.finish(title);
  }
}
