package frond.cli.run;

import frond.protocols.api.Algorithm;
import frond.protocols.api.Assumption;
import frond.protocols.check.Environment;
import frond.protocols.check.Outage;
import frond.protocols.runtime.Conditions;
import frond.protocols.runtime.Conditions.Mishap;
import frond.protocols.runtime.Kind;
import frond.topologies.support.BadInputException;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** What a run is up against. */
final class FaultOptions {
  private static final Pattern DELAYS = Pattern.compile("(\\d{1,9})(?:-(\\d{1,9}))?");
  private static final double USUAL_CHANCE = 0.1;

  @Option(
      names = "--delay",
      paramLabel = "LEAST[-MOST]",
      description = "The ticks that a message takes (default: ${DEFAULT-VALUE}).")
  private String delay = "1-" + Conditions.DELAY_BOUND;

  @Option(names = "--fifo", description = "Links keep order. The default where it is assumed.")
  private boolean fifo;

  @Option(names = "--reorder", description = "Messages may overtake. The default elsewhere.")
  private boolean reorder;

  @Option(names = "--loss", paramLabel = "P", description = "The chance that a message is lost.")
  private @Nullable Double loss;

  @Option(
      names = "--max-losses",
      paramLabel = "N",
      description = "Lose at most N messages. By itself it implies --loss 0.1.")
  private @Nullable Integer mostLosses;

  @Option(
      names = "--duplicate",
      paramLabel = "P",
      description = "The chance that a message arrives again.")
  private @Nullable Double duplication;

  @Option(
      names = "--max-duplicates",
      paramLabel = "N",
      description = "Duplicate at most N messages. By itself it implies --duplicate 0.1.")
  private @Nullable Integer mostDuplicates;

  @Option(
      names = "--crash",
      paramLabel = "NODE[@WHEN]",
      description =
          "Crash a node. WHEN is a tick, or FROM-UNTIL for a restart. The seed picks a time left"
              + " out, and a node given as 'random'. May be repeated, like the next two.")
  private List<String> crashes = new ArrayList<>();

  @Option(
      names = "--cut",
      paramLabel = "A,B[@WHEN]",
      description = "Fail the links between two neighbours, or 'random' ones.")
  private List<String> cuts = new ArrayList<>();

  @Option(
      names = "--partition",
      paramLabel = "A,...[@WHEN]",
      description = "Cut these nodes, or 'random' ones, off from the rest.")
  private List<String> partitions = new ArrayList<>();

  @Option(
      names = "--recover",
      description = "End every crash, cut and partition, at a time that the seed picks.")
  private boolean recover;

  @Option(
      names = "--force",
      description = "Run outside the algorithm's assumptions, to see it break.")
  private boolean force;

  @Option(
      names = "--budget",
      paramLabel = "N",
      description = "Stop a run after N messages and timers (default: ${DEFAULT-VALUE}).")
  private long budget = Environment.DEFAULT_BUDGET;

  /** Refuses an environment outside the algorithm's assumptions, unless that is what is wanted. */
  Environment environmentFor(Algorithm algorithm) {
    List<Outage> outages = new ArrayList<>();
    crashes.forEach(text -> outages.add(Outage.parse(Kind.CRASH, text, recover)));
    cuts.forEach(text -> outages.add(Outage.parse(Kind.CUT, text, recover)));
    partitions.forEach(text -> outages.add(Outage.parse(Kind.PARTITION, text, recover)));
    if (recover && outages.isEmpty()) {
      throw new BadInputException("--recover needs a --crash, a --cut or a --partition to end");
    }
    Environment environment = new Environment(conditions(algorithm), outages, budget());
    List<Assumption> breaches = environment.breaches(algorithm);
    if (!breaches.isEmpty() && !force) {
      throw new BadInputException(
          "%s assumes %s; add %s--force to see it break"
              .formatted(
                  algorithm.name(),
                  breaches.stream().map(Assumption::text).collect(Collectors.joining(" and ")),
                  breaches.equals(List.of(Assumption.AT_MOST_ONE_LOSS))
                      ? "--max-losses 1, or "
                      : ""));
    }
    return environment;
  }

  long budget() {
    if (budget < 1) {
      throw new BadInputException("--budget must be at least 1, not " + budget);
    }
    return budget;
  }

  private Conditions conditions(Algorithm algorithm) {
    if (fifo && reorder) {
      throw new BadInputException("--fifo and --reorder contradict each other");
    }
    Matcher range = DELAYS.matcher(delay);
    int least = range.matches() ? Integer.parseInt(range.group(1)) : 0;
    int most = least == 0 || range.group(2) == null ? least : Integer.parseInt(range.group(2));
    if (least < 1 || most < least) {
      throw new BadInputException(
          "--delay takes ticks from 1 up, such as 5 or 1-100, not '%s'".formatted(delay));
    }
    return new Conditions(
        least,
        most,
        fifo || (!reorder && Environment.usualFor(algorithm).conditions().fifo()),
        mishap("--loss", loss, "--max-losses", mostLosses),
        mishap("--duplicate", duplication, "--max-duplicates", mostDuplicates));
  }

  private static Mishap mishap(
      String chanceOption, @Nullable Double chance, String mostOption, @Nullable Integer most) {
    if (chance != null && !(chance >= 0 && chance <= 1)) {
      throw new BadInputException(chanceOption + " takes a chance from 0 to 1, not " + chance);
    }
    if (most != null && most < 0) {
      throw new BadInputException(mostOption + " cannot be negative");
    }
    return chance == null && most == null
        ? Mishap.NEVER
        : new Mishap(
            chance == null ? USUAL_CHANCE : chance, most == null ? Mishap.UNLIMITED : most);
  }
}
