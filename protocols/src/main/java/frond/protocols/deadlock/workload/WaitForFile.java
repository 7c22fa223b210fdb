package frond.protocols.deadlock.workload;

import frond.topologies.text.Column;
import frond.topologies.text.Table.Row;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;

/**
 * Reads lines of {@code SITE WAITER HOLDER}. Each becomes a resource at the site, which the holder
 * has from the start and the waiter asks for at once. A process that waits for nothing works for a
 * while. So the run first builds exactly the file's graph, and no other wait ever joins it unless a
 * process is rolled back.
 */
final class WaitForFile {
  private static final Column SITE = Column.text("site", "sitename siteid node location server");
  private static final Column WAITER =
      Column.text("waiter", "waiting waitingprocess requester blocked process transaction from");
  private static final Column HOLDER =
      Column.text("holder", "holding holdingprocess heldby owner blocker blockedby waitsfor to");
  static final List<Column> COLUMNS = List.of(SITE, WAITER, HOLDER);

  /**
   * Long enough for all requests to arrive, and for the detector to look, before the first ends.
   */
  private static final int WORK_TICKS = 1000;

  private record Entry(String site, String waiter, String holder) {}

  private WaitForFile() {}

  static Workload read(String name, List<Row> rows) {
    List<Entry> entries =
        rows.stream()
            .map(row -> new Entry(row.text(SITE), row.text(WAITER), row.text(HOLDER)))
            .distinct()
            .toList();
    Map<String, Integer> sites = Names.numbered(entries.stream().map(Entry::site).toList());
    List<Resource> resources = new ArrayList<>();
    Map<String, List<Resource>> held = new HashMap<>();
    Map<String, List<Resource>> wanted = new HashMap<>();
    for (Entry entry : entries) {
      int site = Objects.requireNonNull(sites.get(entry.site()));
      Resource resource = new Resource(resources.size(), "R" + (resources.size() + 1), site);
      resources.add(resource);
      held.computeIfAbsent(entry.holder(), process -> new ArrayList<>()).add(resource);
      wanted.computeIfAbsent(entry.waiter(), process -> new ArrayList<>()).add(resource);
    }
    List<Job> jobs = new ArrayList<>();
    Names.numbered(Stream.concat(held.keySet().stream(), wanted.keySet().stream()).toList())
        .forEach(
            (process, number) ->
                jobs.add(
                    job(
                        number,
                        process,
                        held.getOrDefault(process, List.of()),
                        wanted.getOrDefault(process, List.of()))));
    return new Workload(name, List.copyOf(sites.keySet()), resources, jobs);
  }

  /** A process lives where it is first waited for, or else where it first waits. */
  private static Job job(int number, String name, List<Resource> holds, List<Resource> wants) {
    int home = (holds.isEmpty() ? wants : holds).get(0).site();
    Step step =
        wants.isEmpty() ? new Step.Work(WORK_TICKS) : new Step.Lock(wants, Step.Need.BY_MODEL);
    return new Job(number, name, home, number + 1, 0, 0, holds, List.of(step));
  }
}
