package frond.topologies.formats;

import com.fasterxml.jackson.core.JsonToken;
import frond.topologies.read.Attributes;
import frond.topologies.read.Draft;
import frond.topologies.read.LinkDraft.Direction;
import frond.topologies.read.LinkDraft.End;
import frond.topologies.read.NodeDraft;
import frond.topologies.read.Vocabulary;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The {@code topology.json} of the P4 tutorials, and the {@code p4app.json} of p4app and P4-Utils.
 * A link is {@code [A, B, DELAY, BANDWIDTH]} or {@code [A, B, {OPTIONS}]}, and {@code s1-p2} is
 * port 2 of {@code s1}.
 */
final class P4Reader {
  private static final Pattern NODE_AND_PORT = Pattern.compile("(.+)-p(\\d++)");

  private final JsonCursor json;
  private final Draft draft;
  private final Vocabulary vocabulary;
  private final Attributes defaults;
  private final List<Attributes> links = new ArrayList<>();
  private final Set<String> declared = new HashSet<>();
  private boolean listsSwitches;

  private P4Reader(JsonCursor json, Draft draft) {
    this.json = json;
    this.draft = draft;
    defaults = new Attributes(json.place());
    Attributes units = new Attributes(json.place());
    units.put("bw_unit", "Mbit/s", json.place());
    units.put("delay_unit", "ms", json.place());
    vocabulary = new Vocabulary(draft, units);
  }

  static void read(JsonCursor json, Draft draft) throws IOException {
    P4Reader reader = new P4Reader(json, draft);
    json.members("a P4 topology", reader::member);
    if (reader.links.isEmpty()) {
      throw reader.defaults.place().bad("this JSON has hosts or switches, but no 'links'");
    }
    reader.links.forEach(reader::link);
  }

  private void member(String key) throws IOException {
    switch (key) {
      case "hosts" -> nodes(key, /* areHosts= */ true);
      case "switches", "routers" -> {
        listsSwitches = true;
        nodes(key, /* areHosts= */ false);
      }
      case "links" -> json.objects(key, links::add);
      case "default" -> json.flatten("", defaults);
      case "default_bw", "default_delay" ->
          json.flatten(key.substring("default_".length()), defaults);
      case "topology", "targets", "multiswitch" -> json.members(key, this::member);
      default -> json.skip();
    }
  }

  private void nodes(String key, boolean areHosts) throws IOException {
    if (json.isAt(JsonToken.START_ARRAY)) {
      json.objects(key, item -> declare(item.require("a node", "name", "id", ""), item, areHosts));
      return;
    }
    json.members(
        key,
        name -> {
          Attributes attributes = new Attributes(json.place());
          json.flatten("", attributes);
          declare(name, attributes, areHosts);
        });
  }

  private void declare(String name, Attributes attributes, boolean isHost) {
    NodeDraft node = draft.declare(attributes.place(), name);
    declared.add(name);
    vocabulary.describe(node, attributes);
    if (isHost) {
      node.makeHost();
    }
  }

  private void link(Attributes link) {
    Attributes options = defaults.copyAt(link.place());
    options.putAll(link.lifting("2"));
    link.first("2").ifPresent(delay -> options.put("delay", delay.text(), delay.place()));
    link.first("3").ifPresent(rate -> options.put("bw", rate.text(), rate.place()));
    End from = end(link, "0", "source", "src", "from", "node1");
    End to = end(link, "1", "target", "dst", "to", "node2");
    vocabulary.link(from, to, Direction.BOTH, options);
  }

  private End end(Attributes link, String... keys) {
    String text = link.text(keys).orElseThrow(() -> link.place().bad("a link needs two ends"));
    Matcher split = NODE_AND_PORT.matcher(text);
    End end =
        !declared.contains(text) && split.matches()
            ? new End(split.group(1), split.group(2))
            : End.of(text);
    if (!listsSwitches) {
      // p4app takes its switches from the links.
      draft.node(link.place(), end.id());
    }
    return end;
  }
}
