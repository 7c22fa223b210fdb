package frond.topologies.formats;

import frond.topologies.read.Attributes;
import frond.topologies.read.Draft;
import frond.topologies.read.LinkDraft.Direction;
import frond.topologies.read.LinkDraft.End;
import frond.topologies.read.NodeDraft;
import frond.topologies.read.Vocabulary;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/**
 * The JSON that Mininet's editor saves.
 *
 * <p>Legacy switches and routers are switches, and controllers are left out.
 */
final class MiniEditReader {
  private final Draft draft;
  private final Vocabulary vocabulary;
  private final List<String> controllers = new ArrayList<>();

  private MiniEditReader(Draft draft, Attributes units) {
    this.draft = draft;
    vocabulary = new Vocabulary(draft, units);
  }

  static void read(JsonCursor json, Draft draft) throws IOException {
    // Mininet hands these values to tc, for which a bare time counts microseconds.
    Attributes units = new Attributes(json.place());
    units.put("bw_unit", "Mbit/s", json.place());
    units.put("delay_unit", "us", json.place());
    MiniEditReader reader = new MiniEditReader(draft, units);
    json.members("a MiniEdit file", key -> reader.member(json, key));
    draft.notes().list("controllers, left out", reader.controllers);
  }

  private void member(JsonCursor json, String key) throws IOException {
    switch (key) {
      case "hosts" -> json.objects(key, host -> node(host, "h").makeHost());
      case "switches" -> json.objects(key, item -> node(item, "s"));
      case "links" -> json.objects(key, this::link);
      case "controllers" ->
          json.objects(key, item -> controllers.add(item.text("opts.hostname").orElse("c0")));
      default -> json.skip();
    }
  }

  /** Files from before host names know a node by a letter and its number. */
  private NodeDraft node(Attributes item, String letter) {
    String name =
        item.text("opts.hostname").orElseGet(() -> letter + item.require("a node", "number"));
    NodeDraft node = draft.declare(item.place(), name);
    vocabulary.describe(node, item.lifting("opts"));
    return node;
  }

  private void link(Attributes item) {
    End from = End.of(item.require("a link", "src"));
    End to = End.of(item.require("a link", "dest"));
    vocabulary.link(from, to, Direction.BOTH, item.lifting("opts"));
  }
}
