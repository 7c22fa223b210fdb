package frond.cli.web.live;

import frond.cli.console.Text;
import frond.cli.options.PlanOptions;
import frond.cli.web.data.Study;
import frond.plan.Plan;
import frond.plan.file.PlanFile;
import frond.plan.request.ClassRequest;
import frond.plan.request.Request;
import frond.plan.request.RequestCodec;
import frond.plan.request.RoutingRequest;
import frond.plan.request.Setting;
import frond.routing.planner.Planner;
import frond.topologies.Topologies;
import frond.topologies.model.Topology;
import frond.topologies.read.Loaded;
import frond.topologies.read.ReadOptions;
import frond.topologies.support.BadInputException;
import frond.topologies.support.Spelling;
import frond.topologies.text.Source;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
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
    Request request,
    PlanOptions.Reclassing ownRoutes) {

  static Opened of(PlanOptions.Input input, List<String> notes) {
    return ready(input.plan(), notes, input.reclassing());
  }

  static Opened of(Plan plan) {
    return ready(
        plan, List.of(), (classes, progress) -> Planner.reclassed(plan, classes, progress));
  }

  private static Opened ready(Plan plan, List<String> notes, PlanOptions.Reclassing reclassing) {
    return new Opened(
        plan.topology(),
        notes,
        plan.scheme(),
        plan.request(),
        (asked, progress) ->
            asked.equals(plan.request().classes()) ? plan : reclassing.apply(asked, progress));
  }

  static Opened of(Loaded loaded) {
    RoutingRequest routing = RoutingRequest.DEFAULT.withDemands(loaded.demands().orElse(null));
    return new Opened(
        loaded.topology(),
        loaded.notes().stream().map(note -> "On opening: " + note).toList(),
        routing.scheme().toString(),
        Request.DEFAULT.with(routing),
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
        key,
        scheme,
        Spelling.of(request.classes().buffers()),
        Spelling.of(request.classes().scheme()),
        Spelling.of(request.classes().protection()),
        Set.of());
  }

  /** The intact network. With another scheme, it is routed anew. */
  Study under(Choice choice) {
    boolean sameScheme = choice.scheme().equals(scheme);
    Map<Setting, String> values =
        new EnumMap<>(Map.of(Setting.BUFFERS, choice.buffers(), Setting.CLASSES, choice.classes()));
    values.put(Setting.PROTECT, choice.protect());
    if (!sameScheme) {
      values.put(Setting.SCHEME, choice.scheme());
    }
    boolean sameRule = choice.classes().equals(Spelling.of(request.classes().scheme()));
    Request asked =
        RequestCodec.read(values, sameRule ? request : request.with(ClassRequest.DEFAULT));
    return new Study(
        topology,
        notes,
        asked,
        progress ->
            sameScheme
                ? ownRoutes.apply(asked.classes(), progress)
                : Planner.plan(topology, asked.routing(), asked.classes(), progress));
  }

  /** Refuses an index that is no link's. */
  Set<Integer> existing(Set<Integer> links) {
    if (links.stream().anyMatch(link -> link >= topology.linkCount())) {
      throw BadInputException.in(
          topology.name(), "it has only " + Text.count(topology.linkCount(), "link"));
    }
    return links;
  }
}
