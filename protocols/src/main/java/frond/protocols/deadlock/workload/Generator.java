package frond.protocols.deadlock.workload;

import frond.topologies.support.BadInputException;
import frond.topologies.support.Spelling;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.stream.IntStream;

/** Makes a random workload from a spec such as {@code workload:transactions=100,locks=4}. */
final class Generator {
  private static final String NAME = "workload";
  private static final int PRIORITIES = 10;
  private static final int HOT_ONE_IN = 5;

  private enum Setting {
    TRANSACTIONS(60, 1, 100_000),
    SITES(4, 1, 1_000),
    RESOURCES(24, 1, 1_000_000),
    LOCKS(3, 1, 100),
    WORK(100, 0, 10_000),
    GAP(100, 0, 10_000),
    EARLY(20, 0, 100),
    HOT(0, 0, 100),
    SEED(1, 0, Integer.MAX_VALUE);

    final int standard;
    final int least;
    final int most;

    Setting(int standard, int least, int most) {
      this.standard = standard;
      this.least = least;
      this.most = most;
    }

    @Override
    public String toString() {
      return Spelling.of(this);
    }
  }

  private final Map<Setting, Integer> given;
  private final Random random;
  private final List<Resource> resources;

  private Generator(Map<Setting, Integer> given) {
    this.given = given;
    random = new Random(get(Setting.SEED));
    resources =
        IntStream.range(0, get(Setting.RESOURCES))
            .mapToObj(r -> new Resource(r, "R" + (r + 1), r % get(Setting.SITES)))
            .toList();
  }

  static boolean accepts(String spec) {
    return spec.equalsIgnoreCase(NAME) || spec.toLowerCase(Locale.ROOT).startsWith(NAME + ":");
  }

  static Workload generate(String spec) {
    Map<Setting, Integer> given = new EnumMap<>(Setting.class);
    Arrays.stream(spec.substring(NAME.length()).split("[:,]", -1))
        .filter(item -> !item.isBlank())
        .forEach(item -> parse(spec, item, given));
    return new Generator(given).workload(spec);
  }

  private static void parse(String spec, String item, Map<Setting, Integer> given) {
    String[] sides = item.split("=", 2);
    Setting setting =
        Spelling.find(sides[0].strip(), Setting.values())
            .filter(known -> sides.length == 2)
            .orElseThrow(
                () ->
                    BadInputException.in(
                        spec,
                        "'%s' is not NAME=NUMBER with a name among %s"
                            .formatted(item, Arrays.toString(Setting.values()))));
    String digits = sides[1].strip();
    long value = digits.matches("\\d{1,10}") ? Long.parseLong(digits) : -1;
    if (value < setting.least || value > setting.most) {
      throw BadInputException.in(
          spec,
          "%s must be a whole number from %s to %s, not '%s'"
              .formatted(setting, setting.least, setting.most, digits));
    }
    given.put(setting, (int) value);
  }

  private int get(Setting setting) {
    return given.getOrDefault(setting, setting.standard);
  }

  private Workload workload(String spec) {
    if (get(Setting.LOCKS) > resources.size()) {
      throw BadInputException.in(
          spec,
          "a transaction cannot take %s locks on %s resources"
              .formatted(get(Setting.LOCKS), resources.size()));
    }
    List<Job> jobs = new ArrayList<>();
    int start = 0;
    for (int j = 0; j < get(Setting.TRANSACTIONS); j++) {
      int home = random.nextInt(get(Setting.SITES));
      int priority = random.nextInt(PRIORITIES);
      jobs.add(new Job(j, "T" + (j + 1), home, start, priority, start, List.of(), program()));
      start += about(Setting.GAP);
    }
    List<String> sites =
        IntStream.rangeClosed(1, get(Setting.SITES)).mapToObj(s -> "S" + s).toList();
    return new Workload(spec, sites, resources, jobs);
  }

  private List<Step> program() {
    List<Step> steps = new ArrayList<>();
    for (Resource resource : wanted()) {
      steps.add(Step.Lock.of(resource));
      int ticks = about(Setting.WORK);
      if (ticks > 0) {
        steps.add(new Step.Work(ticks));
      }
      if (happens(Setting.EARLY)) {
        steps.add(new Step.Unlock(List.of(resource)));
      }
    }
    return steps;
  }

  private Set<Resource> wanted() {
    int hot = Math.max(get(Setting.LOCKS), resources.size() / HOT_ONE_IN);
    Set<Resource> wanted = new LinkedHashSet<>();
    while (wanted.size() < get(Setting.LOCKS)) {
      wanted.add(resources.get(random.nextInt(happens(Setting.HOT) ? hot : resources.size())));
    }
    return wanted;
  }

  private int about(Setting mean) {
    return random.nextInt(2 * get(mean) + 1);
  }

  private boolean happens(Setting percent) {
    return random.nextInt(100) < get(percent);
  }
}
