package frond.protocols.deadlock.workload;

import frond.topologies.text.Arrows;
import frond.topologies.text.Arrows.Arrow;
import frond.topologies.text.Column;
import frond.topologies.text.Source;
import frond.topologies.text.Table;
import frond.topologies.text.Table.Row;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Reads lines of {@code [SITE] WAITER HOLDER} or {@code [SITE:] WAITER -> HOLDER}. Where no site is
 * given, each process is its own. Each wait becomes a resource at the site, which the holder has
 * from the start and the waiter asks for at once. A process that waits for nothing works for a
 * while. So the run first builds exactly the file's graph, and no other wait ever joins it unless a
 * process is rolled back.
 */
final class WaitForFile {
  private static final Column SITE = Column.text("site", "sitename siteid node location server");
  private static final Column WAITER =
      Column.text("waiter", "waiting waitingprocess requester blocked process transaction from");
  private static final Column HOLDER =
      Column.text("holder", "holding holdingprocess heldby owner blocker blockedby waitsfor to");

  /**
   * Long enough for all requests to arrive, and for the detector to look, before the first ends.
   */
  private static final int WORK_TICKS = 1000;

  /** A site of the empty text is not given. */
  private record Entry(String site, String waiter, String holder) {
    /** Where the awaited resource lives. */
    String place() {
      return site.isEmpty() ? holder : site;
    }

    /** The sites that this wait shows to exist. */
    Stream<String> sites() {
      return site.isEmpty() ? Stream.of(waiter, holder) : Stream.of(site);
    }
  }

  private WaitForFile() {}

  static Workload read(Source source, Consumer<String> notes) {
    List<Entry> entries =
        Arrows.waits(source, notes)
            .map(WaitForFile::typed)
            .orElseGet(() -> tabulated(source, notes));
    return workload(source.name(), entries.stream().distinct().toList());
  }

  private static List<Entry> typed(List<Arrow> arrows) {
    List<Entry> entries = new ArrayList<>();
    for (Arrow arrow : arrows) {
      if (!arrow.weight().isEmpty()) {
        throw arrow.place().bad("a wait has no weight, but this one ends in " + arrow.weight());
      }
      entries.add(new Entry(arrow.label(), arrow.from(), arrow.to()));
      if (arrow.kind() == Arrows.Kind.BOTH_WAYS) {
        entries.add(new Entry(arrow.label(), arrow.to(), arrow.from()));
      }
    }
    return entries;
  }

  private static List<Entry> tabulated(Source source, Consumer<String> notes) {
    Table.Sample triples = Table.sample(source, SITE, WAITER, HOLDER);
    Table.Sample pairs = Table.sample(source, WAITER, HOLDER);
    boolean sited = triples.headed() || (!pairs.headed() && triples.fitting() >= pairs.fitting());
    Table table =
        sited ? Table.read(source, SITE, WAITER, HOLDER) : Table.read(source, WAITER, HOLDER);
    table.notes().forEach(notes);
    List<Entry> entries = new ArrayList<>();
    for (Row row : table.rows()) {
      entries.add(new Entry(sited ? name(row, SITE) : "", name(row, WAITER), name(row, HOLDER)));
    }
    return entries;
  }

  private static String name(Row row, Column column) {
    String cell = row.text(column);
    Arrows.requireName(row.place(), cell);
    return cell.length() > 1 && cell.endsWith(":") ? cell.substring(0, cell.length() - 1) : cell;
  }

  private static Workload workload(String name, List<Entry> entries) {
    Map<String, Integer> sites = Names.numbered(entries.stream().flatMap(Entry::sites).toList());
    List<Resource> resources = new ArrayList<>();
    Map<String, List<Resource>> held = new HashMap<>();
    Map<String, List<Resource>> wanted = new HashMap<>();
    for (Entry entry : entries) {
      int site = Objects.requireNonNull(sites.get(entry.place()));
      Resource resource = new Resource(resources.size(), "R" + (resources.size() + 1), site);
      resources.add(resource);
      held.computeIfAbsent(entry.holder(), process -> new ArrayList<>()).add(resource);
      wanted.computeIfAbsent(entry.waiter(), process -> new ArrayList<>()).add(resource);
    }
    Set<String> ownSites =
        entries.stream()
            .filter(entry -> entry.site().isEmpty())
            .flatMap(Entry::sites)
            .collect(Collectors.toSet());
    List<Job> jobs = new ArrayList<>();
    Names.numbered(Stream.concat(held.keySet().stream(), wanted.keySet().stream()).toList())
        .forEach(
            (process, number) ->
                jobs.add(
                    job(
                        number,
                        process,
                        ownSites.contains(process) ? sites.get(process) : null,
                        held.getOrDefault(process, List.of()),
                        wanted.getOrDefault(process, List.of()))));
    return new Workload(name, List.copyOf(sites.keySet()), resources, jobs);
  }

  /**
   * A process lives at its own site, else where it is first waited for, else where it first waits.
   */
  private static Job job(
      int number,
      String name,
      @Nullable Integer ownSite,
      List<Resource> holds,
      List<Resource> wants) {
    int home = ownSite != null ? ownSite : (holds.isEmpty() ? wants : holds).get(0).site();
    Step step =
        wants.isEmpty() ? new Step.Work(WORK_TICKS) : new Step.Lock(wants, Step.Need.BY_MODEL);
    return new Job(number, name, home, number + 1, 0, 0, holds, List.of(step));
  }
}
