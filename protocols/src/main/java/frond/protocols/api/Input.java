package frond.protocols.api;

import frond.topologies.Topologies;
import frond.topologies.model.Topology;
import frond.topologies.read.Loaded;
import frond.topologies.read.ReadOptions;
import frond.topologies.support.BadInputException;
import frond.topologies.support.Spelling;
import frond.topologies.text.Source;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.function.Function;

/** What the user gave an algorithm: the INPUT argument, and values for its own options. */
public final class Input {
  private static final int MOST_NAMES = 50;

  private final String text;
  private final Origin origin;
  private final ReadOptions readOptions;
  private final Map<String, String> values;
  private final Consumer<String> notes;
  private final Set<String> leftOut = new LinkedHashSet<>();

  /** Where the content comes from. */
  private record Origin(
      Function<ReadOptions, Loaded> topology, boolean readsFiles, Optional<Source> upload) {}

  /**
   * Holds a command line's input.
   *
   * @param values by option name; a flag that is set has any value
   * @param notes takes remarks for the user that are no part of the result
   */
  public Input(
      String text, ReadOptions readOptions, Map<String, String> values, Consumer<String> notes) {
    this(
        text,
        new Origin(how -> Topologies.load(text, how), true, Optional.empty()),
        readOptions,
        values,
        notes);
  }

  private Input(
      String text,
      Origin origin,
      ReadOptions readOptions,
      Map<String, String> values,
      Consumer<String> notes) {
    this.text = text;
    this.origin = origin;
    this.readOptions = readOptions;
    this.values = new TreeMap<>(values);
    this.notes = notes;
  }

  /** A file, a bundled name or a generator. */
  public static Input of(String text) {
    return new Input(text, ReadOptions.DEFAULT, Map.of(), note -> {});
  }

  public static Input of(Topology topology) {
    return offDisk(topology.name(), how -> Loaded.of(topology, "given"), Optional.empty());
  }

  public static Input of(Source upload) {
    return offDisk(upload.name(), how -> Topologies.read(upload, how), Optional.of(upload));
  }

  /** A bundled name or a generator, and never a file: for a name that comes from a request. */
  public static Input withoutFiles(String text) {
    return offDisk(
        text,
        how ->
            Topologies.builtIn(text)
                .orElseThrow(
                    () -> BadInputException.in(text, "no such bundled network or generator")),
        Optional.empty());
  }

  private static Input offDisk(
      String text, Function<ReadOptions, Loaded> topology, Optional<Source> upload) {
    return new Input(
        text, new Origin(topology, false, upload), ReadOptions.DEFAULT, Map.of(), note -> {});
  }

  /** The same input with one more option. */
  public Input with(String option, Object value) {
    Input more = new Input(text, origin, readOptions, values, notes);
    more.values.put(option, value.toString());
    return more;
  }

  /** The same input, read in another way, and with its remarks going to {@code newNotes}. */
  public Input readWith(ReadOptions options, Consumer<String> newNotes) {
    return new Input(text, origin, options, values, newNotes);
  }

  /** Whether {@link #text} may be taken for a path. An algorithm that reads by itself must ask. */
  public boolean readsFiles() {
    return origin.readsFiles();
  }

  /** The content, where that was given in place of a name. */
  public Optional<Source> upload() {
    return origin.upload();
  }

  /** The INPUT argument as typed. */
  public String text() {
    return text;
  }

  /** Reads INPUT as a topology. */
  public Topology topology() {
    return load(readOptions);
  }

  public Topology topologyWithNegativeWeights() {
    return load(readOptions.allowingNegativeWeights());
  }

  private Topology load(ReadOptions options) {
    Loaded loaded = origin.topology().apply(options);
    loaded.notes().forEach(note -> note(text + ": " + note));
    if (loaded.topology().nodeCount() == 0) {
      throw BadInputException.in(text, "it has no nodes");
    }
    return loaded.topology();
  }

  public void note(String message) {
    notes.accept(message);
  }

  /** Says what the verdict on this input will not cover, in words that can follow "Left out:". */
  public void leaveOut(String what) {
    leftOut.add(what);
  }

  /** The same for some nodes, if there are any. */
  public void leaveOut(List<String> nodes, String reason) {
    if (nodes.size() > MOST_NAMES) {
      leaveOut(
          String.format(
              Locale.ROOT,
              "%,d nodes, among them %s, since %s",
              nodes.size(),
              String.join(", ", nodes.subList(0, MOST_NAMES)),
              reason));
    } else if (!nodes.isEmpty()) {
      leaveOut(String.join(", ", nodes) + ", since " + reason);
    }
  }

  /** What the algorithm that has read this input leaves out, as sentences. */
  public List<String> leftOut() {
    return leftOut.stream().map(what -> "Left out: " + what + ".").toList();
  }

  public boolean has(Option option) {
    return values.containsKey(option.name());
  }

  public Optional<String> value(Option option) {
    return Optional.ofNullable(values.get(option.name()));
  }

  /** A whole number from {@code least} to {@code most}, or {@code otherwise} if none is given. */
  public int number(Option option, int least, int most, int otherwise) {
    String value = value(option).orElse(null);
    if (value == null) {
      return otherwise;
    }
    if (value.matches("-?\\d{1,18}")) {
      long number = Long.parseLong(value);
      if (least <= number && number <= most) {
        return (int) number;
      }
    }
    throw new BadInputException(
        "%s takes a whole number from %d to %d, not '%s'"
            .formatted(option.name(), least, most, value));
  }

  /** One of an enum's constants, spelled in lower case with hyphens, or else {@code otherwise}. */
  public <E extends Enum<E>> E choice(Option option, E otherwise) {
    String value = value(option).orElse(null);
    if (value == null) {
      return otherwise;
    }
    E[] constants = otherwise.getDeclaringClass().getEnumConstants();
    return Spelling.find(value, constants)
        .orElseThrow(
            () ->
                new BadInputException(
                    "%s takes one of %s, not '%s'"
                        .formatted(option.name(), Spelling.listed(constants), value)));
  }
}
