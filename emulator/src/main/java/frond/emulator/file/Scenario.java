package frond.emulator.file;

import frond.emulator.failure.Incident;
import frond.topologies.formats.JsonCursor;
import frond.topologies.model.Topology;
import frond.topologies.text.Place;
import frond.topologies.text.Source;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;

/** A whole experiment in one JSON file: settings by the names of options, and timed events. */
public final class Scenario {
  private static final List<String> EVENT_KEYS = List.of("at", "fail", "repair", "parallel");

  /** A setting as the file has it, under its name in lower case with hyphens. */
  public record Setting(Place place, String name, String value) {}

  private final List<Setting> settings = new ArrayList<>();
  private final List<Members> events = new ArrayList<>();
  private final Set<String> names = new HashSet<>();

  private Scenario() {}

  public static Scenario read(Source source) {
    Scenario scenario = new Scenario();
    JsonCursor.readFile(
        source, json -> json.members("a scenario", key -> scenario.readMember(json, key)));
    return scenario;
  }

  private void readMember(JsonCursor json, String key) throws IOException {
    String name =
        key.replaceAll("(?<=[a-z])(?=[A-Z])|[_ ]", "-")
            .replaceFirst("^--", "")
            .toLowerCase(Locale.ROOT);
    Place place = json.place();
    if (!names.add(name)) {
      throw place.bad(Source.quote(key) + " is given twice");
    }
    switch (name) {
      case "format" -> Members.checkFormat(json);
      case "description" -> json.skip();
      case "events" ->
          json.items(key, item -> events.add(Members.read(item, "an event", EVENT_KEYS)));
      default -> {
        List<String> values = Members.texts(json, key);
        if (!values.isEmpty()) {
          settings.add(new Setting(place, name, String.join(",", values).strip()));
        }
      }
    }
  }

  public List<Setting> settings() {
    return List.copyOf(settings);
  }

  /** The events, with their names looked up in the network that the settings led to. */
  public List<Incident> incidents(Topology topology) {
    return events.stream().flatMap(event -> incidents(event, topology).stream()).toList();
  }

  private static List<Incident> incidents(Members event, Topology topology) {
    Place place = event.place();
    long time = Values.time(place, event.required("at"), "");
    boolean fails = !event.all("fail").isEmpty();
    List<String> nodes = event.all(fails ? "fail" : "repair");
    if (nodes.isEmpty() || nodes.size() > 2 || (fails && !event.all("repair").isEmpty())) {
      throw place.bad(
          "an event has either 'fail' or 'repair', with a switch's name or a link's two ends");
    }
    Incident.Change change = fails ? Incident.Change.FAIL : Incident.Change.REPAIR;
    if (nodes.size() == 1) {
      int node = Values.node(place, topology, nodes.get(0));
      return List.of(new Incident(time, change, Incident.Part.SWITCH, node));
    }
    return chosen(event, Values.links(place, topology, nodes.get(0), nodes.get(1))).stream()
        .map(link -> new Incident(time, change, Incident.Part.LINK, link))
        .toList();
  }

  /** Of parallel links, the one that the event picks, or else all. */
  private static List<Integer> chosen(Members event, List<Integer> links) {
    if (event.optional("parallel").isEmpty()) {
      return links;
    }
    int which = event.place().count("parallel link", event.required("parallel"));
    if (which < 1 || which > links.size()) {
      throw event.place().bad("'parallel' must be from 1 to " + links.size() + ", not " + which);
    }
    return List.of(links.get(which - 1));
  }
}
