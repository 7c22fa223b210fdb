package frond.cli.web.live;

import frond.cli.console.Text;
import frond.cli.options.PlanOptions;
import frond.cli.web.data.Study;
import frond.cli.web.data.Ways;
import frond.plan.Plan;
import frond.plan.file.PlanFile;
import frond.plan.request.BufferModel;
import frond.plan.request.ClassRequest;
import frond.plan.request.ClassScheme;
import frond.plan.request.RoutingRequest;
import frond.plan.request.Scheme;
import frond.routing.planner.Planner;
import frond.topologies.Topologies;
import frond.topologies.model.Topology;
import frond.topologies.read.Loaded;
import frond.topologies.read.ReadOptions;
import frond.topologies.support.BadInputException;
import frond.topologies.support.Spelling;
import frond.topologies.text.Source;
import java.util.List;
import java.util.Set;

/**
 * A network as it was opened.
 *
 * @param scheme the name of what made its own routes, which may be another tool
 * @param ownRoutes gives classes to those routes
 */
record Opened(
    Topology topology,
    List<String> notes,
    String scheme,
    RoutingRequest routing,
    ClassRequest classes,
    PlanOptions.Reclassing ownRoutes) {

  static Opened of(PlanOptions.Input input) {
    return ready(input.plan(), input.routing(), input.classes(), input.reclassing());
  }

  static Opened of(Plan plan) {
    return ready(
        plan,
        Planner.routingOf(plan),
        Planner.classesOf(plan),
        (classes, progress) -> Planner.reclassed(plan, classes, progress));
  }

  private static Opened ready(
      Plan plan, RoutingRequest routing, ClassRequest classes, PlanOptions.Reclassing reclassing) {
    return new Opened(
        plan.topology(),
        List.of(),
        plan.scheme(),
        routing,
        classes,
        (asked, progress) -> asked.equals(classes) ? plan : reclassing.apply(asked, progress));
  }

  static Opened of(Loaded loaded) {
    RoutingRequest routing = RoutingRequest.DEFAULT.withDemands(loaded.demands().orElse(null));
    return new Opened(
        loaded.topology(),
        loaded.notes().stream().map(note -> "In the file: " + note).toList(),
        routing.scheme().toString(),
        routing,
        ClassRequest.DEFAULT,
        (classes, progress) -> Planner.plan(loaded.topology(), routing, classes, progress));
  }

  /** A plan file or a topology in any format. */
  static Opened read(Source upload, ReadOptions options) {
    return PlanFile.read(upload)
        .map(Opened::of)
        .orElseGet(() -> of(Topologies.read(upload, options)));
  }

  /** A bundled network or a generator's, and never a file. */
  static Opened builtIn(String name) {
    return of(
        Topologies.builtIn(name)
            .orElseThrow(
                () ->
                    new BadInputException(
                        "%s is no bundled network (%s) and no generator, such as torus:8x8"
                            .formatted(
                                Source.quote(name), String.join(", ", Topologies.BUNDLED)))));
  }

  Choice asOpened(String key) {
    return new Choice(
        key, scheme, Spelling.of(classes.buffers()), Spelling.of(classes.scheme()), Set.of());
  }

  /** With another scheme or a failed link, the network is routed anew. */
  Study under(Choice choice) {
    if (choice.failed().stream().anyMatch(link -> link >= topology.linkCount())) {
      throw BadInputException.in(
          topology.name(), "it has only " + Text.count(topology.linkCount(), "link"));
    }
    boolean sameScheme = choice.scheme().equals(scheme);
    RoutingRequest asked =
        sameScheme ? routing : routing.withScheme(Fields.constant(Scheme.class, choice.scheme()));
    ClassScheme rule = Fields.constant(ClassScheme.class, choice.classes());
    ClassRequest classed =
        (rule == classes.scheme() ? classes : ClassRequest.DEFAULT.withScheme(rule))
            .withBuffers(Fields.constant(BufferModel.class, choice.buffers()));
    Ways ways = new Ways(topology, choice.failed());
    return new Study(
        topology,
        notes,
        ways,
        asked,
        classed,
        progress ->
            sameScheme && choice.failed().isEmpty()
                ? ownRoutes.apply(classed, progress)
                : Planner.plan(ways.working(), asked, classed, progress));
  }
}
