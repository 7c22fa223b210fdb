package frond.cli.options;

import frond.cli.console.Console;
import frond.plan.Plan;
import frond.plan.file.PlanFile;
import frond.topologies.Topologies;
import frond.topologies.read.Loaded;
import frond.topologies.read.ReadOptions;
import frond.topologies.support.BadInputException;
import frond.topologies.text.Source;
import java.io.File;
import java.util.Optional;
import java.util.function.Function;

/** Reads an INPUT argument, whose content tells whether it is a plan or a topology. */
public record InputReader(ReadOptions options, Console console) {
  public <T> T read(String input, Function<Plan, T> ofPlan, Function<Loaded, T> ofTopology) {
    File file = new File(input);
    boolean isPipe = file.exists() && !file.isFile() && !file.isDirectory();
    if (isPipe) {
      // A pipe can be read only once, so both readers get a copy of it.
      Source copy = Source.of(file.toPath());
      return PlanFile.read(copy)
          .map(plan -> ofPlan.apply(asStored(input, plan)))
          .orElseGet(() -> ofTopology.apply(topology(copy)));
    }
    Optional<Plan> plan = file.isFile() ? PlanFile.read(file.toPath()) : Optional.empty();
    return plan.map(stored -> ofPlan.apply(asStored(input, stored)))
        .orElseGet(() -> ofTopology.apply(TopologyOptions.load(input, options, console)));
  }

  private Plan asStored(String input, Plan plan) {
    if (options.hosts() > 0) {
      throw BadInputException.in(
          input, "its tables are made already, so --hosts does not apply; give a topology");
    }
    return plan;
  }

  private Loaded topology(Source source) {
    Loaded loaded = Topologies.read(source, options);
    loaded.notes().forEach(note -> console.note(source.name() + ": " + note));
    return loaded;
  }
}
