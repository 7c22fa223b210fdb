package frond.routing.foreign.opensm;

import frond.plan.ClassRule;
import frond.plan.ServiceLevels;
import frond.topologies.read.Notes;
import frond.topologies.support.BadInputException;
import frond.topologies.support.FileErrors;
import frond.topologies.text.Source;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.BitSet;
import java.util.EnumMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.stream.Stream;

/** The files that tell how an InfiniBand subnet forwards. */
public record SubnetFiles(Map<Part, Path> files) {
  private static final int HEAD_BYTES = 1 << 16;

  /** What a file tells, and how the names end that OpenSM and ibdiagnet give it, the best first. */
  public enum Part {
    TABLES("lfts.dump", "opensm.fdbs", ".fdbs", "dump_fts.txt"),
    LEVELS(".psl", "path-records.dump"),
    LANES("sl2vl.dump", ".slvl"),
    MULTICAST("opensm.mcfdbs", ".mcfdbs"),
    GROUPS("opensm-sa.dump");

    @SuppressWarnings("ImmutableEnumChecker") // List.of is immutable
    private final List<String> endings;

    Part(String... endings) {
      this.endings = List.of(endings);
    }
  }

  @FunctionalInterface
  private interface Reader<T> {
    T read(ByteLines lines) throws IOException;
  }

  public Path tables() {
    return Objects.requireNonNull(files.get(Part.TABLES));
  }

  public SubnetFiles only(Set<Part> parts) {
    Map<Part, Path> kept = new EnumMap<>(files);
    kept.keySet().retainAll(parts);
    return new SubnetFiles(kept);
  }

  /**
   * Where the tables are a folder: with its files for them, and for the parts that have none yet.
   * Empty if it holds no InfiniBand tables.
   */
  public Optional<SubnetFiles> completedFromFolder(Set<Part> parts) throws IOException {
    List<Path> all;
    try (Stream<Path> listing = Files.list(tables())) {
      all = listing.filter(Files::isRegularFile).sorted().toList();
    }
    Map<Part, Path> found = new EnumMap<>(files);
    found.remove(Part.TABLES);
    parts.forEach(
        part -> found.computeIfAbsent(part, key -> find(part, all, tables()).orElse(null)));
    return found.containsKey(Part.TABLES) ? Optional.of(new SubnetFiles(found)) : Optional.empty();
  }

  private static Optional<Path> find(Part part, List<Path> all, Path folder) {
    for (String ending : part.endings) {
      List<Path> found =
          all.stream()
              .filter(
                  file ->
                      file.toString().endsWith(ending) || file.toString().endsWith(ending + ".gz"))
              .filter(file -> !file.toString().contains("-sw2sw-"))
              .filter(file -> part == Part.MULTICAST || hasEntries(file))
              .toList();
      if (found.size() > 1) {
        throw BadInputException.in(
            folder,
            "both %s and %s could hold the %s; name the file"
                .formatted(
                    found.get(0).getFileName(),
                    found.get(1).getFileName(),
                    part.name().toLowerCase(Locale.ROOT)));
      }
      if (found.size() == 1) {
        return Optional.of(found.get(0));
      }
    }
    return Optional.empty();
  }

  /** The tools leave a file with no entries for what they were not asked to find out. */
  private static boolean hasEntries(Path file) {
    try (InputStream in = Source.open(file)) {
      return Source.of(file.toString(), in.readNBytes(HEAD_BYTES))
          .head()
          .lines()
          .anyMatch(line -> line.contains("0x") && !line.startsWith("#"));
    } catch (IOException e) {
      throw FileErrors.reading(file, e);
    }
  }

  public boolean has(Part part) {
    return files.containsKey(part);
  }

  public Optional<Path> file(Part part) {
    return Optional.ofNullable(files.get(part));
  }

  /**
   * The fabric's levels and lanes. Without SL2VL tables nothing shows that it has a second lane, so
   * all packets share one; tables that are safe so are safe on any lanes. Without levels, all
   * packets have level 0.
   */
  public ClassRule rule(LftImport.Tables tables, Notes notes) {
    Ports ports = new Ports(tables);
    Optional<PathLevels> levels = read(Part.LEVELS, lines -> new PathLevels(lines, ports));
    levels.ifPresent(listed -> listed.requireAll(tables.routes()));
    Optional<Sl2VlTables> lanes = read(Part.LANES, lines -> new Sl2VlTables(lines, ports));
    if (lanes.isEmpty()) {
      levels.ifPresent(
          unused -> notes.add("without SL2VL tables, all levels are taken to share one lane"));
      return new ClassRule.Single();
    }
    return new ServiceLevels(
        tables.routes(), levels.isPresent() ? levels.get()::level : (from, to) -> 0, lanes.get());
  }

  /**
   * The groups that have a tree.
   *
   * @param level that of all groups; if empty, each has the one in OpenSM's dump of groups, or 0
   */
  public List<MulticastGroup> groups(LftImport.Tables tables, OptionalInt level) {
    Map<Integer, BitSet> levels =
        level.isPresent() ? Map.of() : read(Part.GROUPS, MulticastDump::levels).orElse(Map.of());
    return read(Part.MULTICAST, lines -> new MulticastDump(lines, new Ports(tables)))
        .map(dump -> dump.groups(levels, level.orElse(0)))
        .orElse(List.of());
  }

  private <T> Optional<T> read(Part part, Reader<T> reader) {
    return file(part)
        .map(
            file -> {
              try (InputStream in = Source.open(file)) {
                return reader.read(new ByteLines(in, file.toString()));
              } catch (IOException e) {
                throw FileErrors.reading(file, e);
              }
            });
  }
}
