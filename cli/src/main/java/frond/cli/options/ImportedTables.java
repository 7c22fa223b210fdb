package frond.cli.options;

import frond.plan.ClassRule;
import frond.plan.Plan;
import frond.plan.Routes;
import frond.plan.request.BufferModel;
import frond.routing.foreign.opensm.MulticastGroup;
import frond.routing.foreign.opensm.SubnetFiles;
import frond.topologies.model.Metric;
import java.util.List;
import java.util.Optional;

/** Another tool's tables, with the classes that they have. */
public record ImportedTables(Routes routes, ClassRule classes, Optional<InfiniBand> infiniBand) {
  /** What was read of an InfiniBand subnet. */
  public record InfiniBand(SubnetFiles files, List<MulticastGroup> groups) {}

  static ImportedTables inOneClass(Routes routes) {
    return new ImportedTables(routes, new ClassRule.Single(), Optional.empty());
  }

  public Plan plan(Metric metric) {
    return new Plan("imported", metric, routes, BufferModel.LINK, classes);
  }
}
