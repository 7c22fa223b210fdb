package frond.protocols.deadlock.workload;

import frond.topologies.support.Spelling;
import frond.topologies.text.Column;
import frond.topologies.text.Numbers;
import frond.topologies.text.Source;
import frond.topologies.text.Table;
import frond.topologies.text.Table.Row;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Consumer;
import java.util.stream.Stream;

/**
 * Reads lines of {@code TIME TRANSACTION ACTION [RESOURCE]}. A name may be followed by {@code
 * "@SITE"}. The time between two lines of a transaction is work, so a wait delays all that follows.
 */
final class Script {
  private static final Column TIME = Column.number("time", "tick ticks at when");
  private static final Column TRANSACTION = Column.text("transaction", "process txn tx who");
  private static final Column ACTION = Column.text("action", "operation op verb event");
  private static final Column RESOURCE = Column.text("resource", "object item argument").optional();

  private static final String ONLY_SITE = "S1";

  private enum Action {
    BEGIN,
    PRIORITY,
    LOCK,
    ANY,
    UNLOCK,
    COMMIT;

    static Optional<Action> named(String word) {
      return Spelling.find(word, values());
    }

    boolean takesResource() {
      return this == LOCK || this == ANY || this == UNLOCK;
    }

    @Override
    public String toString() {
      return Spelling.of(this);
    }
  }

  private record Event(Row row, int time, String transaction, Action action, String resource) {}

  private final Map<String, String> siteOfTransaction = new HashMap<>();
  private final Map<String, String> siteOfResource = new HashMap<>();
  private final Map<String, Resource> resources = new LinkedHashMap<>();

  private Script() {}

  /**
   * Whether it has a script's header, or half its lines have a number and an action, and one of
   * those more than the three words of a wait.
   */
  static boolean recognises(Source source) {
    List<List<String>> lines =
        source
            .head()
            .lines()
            .map(line -> line.replaceFirst("(^|\\s)#.*", "").split("[\\h,;|\"]+", -1))
            .map(words -> Arrays.stream(words).filter(word -> !word.isEmpty()).toList())
            .filter(words -> words.size() >= 3)
            .toList();
    List<List<String>> events =
        lines.stream()
            .filter(words -> words.stream().anyMatch(Numbers::isPlain))
            .filter(words -> words.stream().anyMatch(word -> Action.named(word).isPresent()))
            .toList();
    return lines.stream().anyMatch(Script::isHeader)
        || (2 * events.size() >= lines.size()
            && events.stream().anyMatch(words -> words.size() > 3));
  }

  private static boolean isHeader(List<String> words) {
    return Stream.of(TIME, TRANSACTION, ACTION)
        .allMatch(column -> words.stream().anyMatch(column.name()::equalsIgnoreCase));
  }

  static Workload read(Source source, Consumer<String> notes) {
    Table table = Table.read(source, TIME, TRANSACTION, ACTION, RESOURCE);
    table.notes().forEach(notes);
    return new Script().workload(source.name(), table.rows());
  }

  private Workload workload(String name, List<Row> rows) {
    List<Event> events =
        rows.stream().map(this::event).sorted(Comparator.comparingInt(Event::time)).toList();
    Set<String> named = new TreeSet<>(siteOfTransaction.values());
    named.addAll(siteOfResource.values());
    Map<String, Integer> sites = Names.numbered(named.isEmpty() ? Set.of(ONLY_SITE) : named);
    Stream<Event> onResources = events.stream().filter(event -> event.action().takesResource());
    Names.numbered(onResources.map(Event::resource).toList())
        .forEach(
            (resource, number) -> {
              int site = sites.getOrDefault(siteOfResource.getOrDefault(resource, ""), 0);
              resources.put(resource, new Resource(number, resource, site));
            });
    Map<String, List<Event>> oldestFirst = new LinkedHashMap<>();
    events.forEach(
        e -> oldestFirst.computeIfAbsent(e.transaction(), t -> new ArrayList<>()).add(e));
    List<Job> jobs = new ArrayList<>();
    oldestFirst.forEach(
        (transaction, own) -> {
          int home = sites.getOrDefault(siteOfTransaction.getOrDefault(transaction, ""), 0);
          int start = own.get(0).time();
          jobs.add(
              new Job(
                  jobs.size(),
                  transaction,
                  home,
                  start,
                  priority(own),
                  start,
                  List.of(),
                  steps(own)));
        });
    return new Workload(name, List.copyOf(sites.keySet()), List.copyOf(resources.values()), jobs);
  }

  private Event event(Row row) {
    Action action =
        Action.named(row.text(ACTION))
            .orElseThrow(
                () ->
                    row.bad(
                        "the action %s is none of %s"
                            .formatted(
                                Source.quote(row.text(ACTION)), Arrays.toString(Action.values()))));
    if (row.has(RESOURCE) != (action.takesResource() || action == Action.PRIORITY)) {
      String needs = action == Action.PRIORITY ? "a number" : "a resource";
      throw row.bad(
          "'" + action + "' takes " + (row.has(RESOURCE) ? "nothing" : needs) + " after it");
    }
    String resource = action.takesResource() ? placed(row, RESOURCE, siteOfResource) : "";
    return new Event(
        row, row.count(TIME), placed(row, TRANSACTION, siteOfTransaction), action, resource);
  }

  /** The name in a cell, whose site is noted if the cell gives one. */
  private static String placed(Row row, Column column, Map<String, String> siteOf) {
    String[] parts = row.text(column).split("@", -1);
    if (parts.length > 2 || Arrays.stream(parts).anyMatch(String::isBlank)) {
      throw row.bad(Source.quote(row.text(column)) + " is neither NAME nor NAME@SITE");
    }
    String name = parts[0].strip();
    if (parts.length == 2) {
      String earlier = siteOf.putIfAbsent(name, parts[1].strip());
      if (earlier != null && !earlier.equals(parts[1].strip())) {
        throw row.bad(Source.quote(name) + " is already at the site " + Source.quote(earlier));
      }
    }
    return name;
  }

  private static int priority(List<Event> own) {
    List<Row> rows =
        own.stream().filter(event -> event.action() == Action.PRIORITY).map(Event::row).toList();
    if (rows.size() > 1) {
      throw rows.get(1).bad("a transaction has one priority, and this is its second");
    }
    return rows.isEmpty() ? 0 : rows.get(0).place().count("priority", rows.get(0).plain(RESOURCE));
  }

  /** Neighbouring lines with the same time and action make one step. */
  private List<Step> steps(List<Event> own) {
    List<Step> steps = new ArrayList<>();
    Set<Resource> held = new HashSet<>();
    List<Resource> group = new ArrayList<>();
    for (int i = 0; i < own.size(); i++) {
      Event event = own.get(i);
      if (event.action().takesResource()) {
        group.add(checked(event, held));
      }
      Event next = i + 1 < own.size() ? own.get(i + 1) : null;
      int pause = next == null ? 0 : next.time() - event.time();
      if (next != null && event.action() == Action.COMMIT) {
        throw next.row().bad(Source.quote(event.transaction()) + " has already committed");
      }
      if (!group.isEmpty() && (next == null || pause > 0 || next.action() != event.action())) {
        Step.Need need = event.action() == Action.ANY ? Step.Need.ANY : Step.Need.ALL;
        steps.add(
            event.action() == Action.UNLOCK ? new Step.Unlock(group) : new Step.Lock(group, need));
        group.clear();
      }
      if (pause > 0) {
        steps.add(new Step.Work(pause));
      }
    }
    return steps;
  }

  private Resource checked(Event event, Set<Resource> held) {
    Resource resource = Objects.requireNonNull(resources.get(event.resource()));
    boolean unlock = event.action() == Action.UNLOCK;
    if (unlock ? !held.remove(resource) : !held.add(resource)) {
      throw event
          .row()
          .bad(
              Source.quote(event.transaction())
                  + (unlock ? " does not hold " : " has already asked for ")
                  + Source.quote(resource.name()));
    }
    return resource;
  }
}
