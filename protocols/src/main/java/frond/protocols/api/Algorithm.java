package frond.protocols.api;

import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.ServiceLoader;
import java.util.Set;
import java.util.TreeSet;

/**
 * An algorithm as {@code frond run} and the checker know it. To add one, write a public subclass
 * with a public constructor without arguments, and mark it {@code @AutoService(Algorithm.class)}.
 */
public abstract class Algorithm {
  private final String name;
  private final String summary;
  private final Set<Assumption> assumptions;
  private final List<Option> options;

  /**
   * Declares an algorithm.
   *
   * @param summary one line that starts with the job, such as "election: ..."
   * @param options those that it adds to the command line
   */
  protected Algorithm(String name, String summary, Set<Assumption> assumptions, Option... options) {
    this.name = name;
    this.summary = summary;
    this.assumptions = Collections.unmodifiableSet(new TreeSet<>(assumptions));
    this.options = List.of(options);
  }

  /** The algorithms on the class path, by name. */
  public static List<Algorithm> all() {
    return ServiceLoader.load(Algorithm.class).stream()
        .map(ServiceLoader.Provider::get)
        .sorted(Comparator.comparing(Algorithm::name))
        .toList();
  }

  /** Reads the input and the options, once for any number of runs. */
  public abstract Scenario read(Input input);

  /** The input to use when the user names none. */
  public String sampleInput() {
    return "abilene";
  }

  /** Whether the input is a topology. */
  public boolean readsTopology() {
    return true;
  }

  public final String name() {
    return name;
  }

  public final String summary() {
    return summary;
  }

  public final Set<Assumption> assumptions() {
    return assumptions;
  }

  public final List<Option> options() {
    return options;
  }
}
