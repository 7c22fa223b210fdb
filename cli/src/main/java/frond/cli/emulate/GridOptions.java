package frond.cli.emulate;

import frond.emulator.sweep.Sweep;
import frond.emulator.traffic.Traffic;
import frond.plan.request.ClassScheme;
import frond.plan.request.Scheme;
import frond.topologies.support.BadInputException;
import frond.topologies.text.Place;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Stack;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import picocli.CommandLine.IParameterPreprocessor;
import picocli.CommandLine.Model.ArgSpec;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;

/** What a sweep varies, as a picocli mixin. */
final class GridOptions {
  @Option(
      names = {"--loads", "--load"},
      paramLabel = "LIST",
      converter = LoadList.class,
      description = "Loads such as 0.1,0.2, or FROM:TO:STEP. Default: 0.1:1:0.1.")
  private Loads loads = new LoadList().convert("0.1:1:0.1");

  @Option(
      names = "--seeds",
      paramLabel = "N",
      split = ",",
      description = "How many seeds, from --seed up, or a list of them. Default: 1.")
  private List<Long> seeds = new ArrayList<>();

  @Option(
      names = "--schemes",
      paramLabel = "NAME",
      split = ",",
      description = "The schemes to compare; --scheme takes such a list too.")
  private List<Scheme> schemes = new ArrayList<>();

  @Option(
      names = "--class-rules",
      paramLabel = "RULE",
      split = ",",
      description = "The class rules to compare; --classes takes such a list too.")
  private List<ClassScheme> classRules = new ArrayList<>();

  private record Loads(List<Double> values) {}

  /** Counts in decimal, so that three steps of 0.1 make 0.3. */
  private static final class LoadList extends Converters.Converter<Loads> {
    @Override
    Loads read(Place place, String text) {
      List<Double> values =
          Arrays.stream(text.split(",", -1))
              .flatMap(item -> range(place, item))
              .distinct()
              .toList();
      values.forEach(Traffic::checkLoad);
      return new Loads(values);
    }

    private static Stream<Double> range(Place place, String item) {
      List<BigDecimal> parts =
          Arrays.stream(item.split(":", -1))
              .map(part -> BigDecimal.valueOf(place.number("load", part.strip())))
              .toList();
      if (parts.size() == 1) {
        return Stream.of(parts.get(0).doubleValue());
      }
      if (parts.size() != 3
          || parts.get(2).signum() <= 0
          || parts.get(0).compareTo(parts.get(1)) > 0) {
        throw place.bad("a range of loads is FROM:TO:STEP, rising, as in 0.1:0.5:0.05");
      }
      return Stream.iterate(
              parts.get(0), load -> load.compareTo(parts.get(1)) <= 0, parts.get(2)::add)
          .limit(Sweep.MOST_RUNS + 1L)
          .map(BigDecimal::doubleValue);
    }
  }

  /** Lets the options that name one scheme or rule in other commands name several here. */
  static final class Plurals implements IParameterPreprocessor {
    @Override
    @SuppressWarnings("JdkObsolete") // picocli's own signature
    public boolean preprocess(
        Stack<String> args, CommandSpec command, ArgSpec argument, Map<String, Object> info) {
      args.replaceAll(
          arg ->
              arg.replaceFirst("^--scheme(?=$|=)", "--schemes")
                  .replaceFirst("^--classes(?=$|=)", "--class-rules"));
      return false;
    }
  }

  List<Double> loads() {
    return loads.values();
  }

  List<Long> seeds(long first) {
    return seeds(seeds, first);
  }

  /** A list stands for itself, and one number for so many seeds from {@code first} up. */
  static List<Long> seeds(List<Long> seeds, long first) {
    if (seeds.size() > 1) {
      return seeds.stream().distinct().toList();
    }
    long count = seeds.isEmpty() ? 1 : seeds.get(0);
    if (count < 1 || count > Sweep.MOST_RUNS) {
      throw new BadInputException("--seeds must be from 1 to 1,000,000, not " + count);
    }
    return LongStream.range(0, count).mapToObj(offset -> first + offset).toList();
  }

  /** Runs the action once for each scheme and class rule, with the plan's options set to them. */
  void forEachPlan(CommandSpec command, Runnable action) {
    forEach(
        schemes.stream().map(List::of).toList(),
        command.findOption("--scheme"),
        () -> forEach(classRules, command.findOption("--classes"), action));
  }

  private static void forEach(List<?> values, ArgSpec option, Runnable action) {
    if (values.isEmpty()) {
      action.run();
    }
    for (Object value : values.stream().distinct().toList()) {
      option.setValue(value);
      action.run();
    }
  }
}
