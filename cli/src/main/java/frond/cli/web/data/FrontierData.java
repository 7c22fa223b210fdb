package frond.cli.web.data;

import frond.cli.console.Flags;
import frond.cli.console.Text;
import frond.plan.request.RoutingRequest;
import frond.routing.compare.Frontier;
import frond.routing.scheme.Router;
import frond.topologies.support.BadInputException;
import frond.topologies.support.Progress;
import java.util.List;

/** The curve of table size against stretch. */
record FrontierData(List<Point> points, List<String> notes) {
  /** Up to here the search is that of {@code compare --frontier}; then it shortens with size. */
  private static final long MOST_STEPS_AT_FULL_EFFORT = 50_000;

  private static final long MOST_STEPS = 4_000_000;

  record Point(long entries, int maxEntries, double meanStretch, double maxStretch) {}

  static FrontierData of(Study study, Progress progress) {
    if (study.steps() > MOST_STEPS) {
      return none("at this size it takes long; frond compare --frontier finds it");
    }
    RoutingRequest request = study.routing();
    List<String> notes = List.of();
    if (study.steps() > MOST_STEPS_AT_FULL_EFFORT) {
      double effort = request.search().effort() * MOST_STEPS_AT_FULL_EFFORT / study.steps();
      request = request.withEffort(effort);
      notes =
          List.of(
              "At this size the curve comes from a shorter search (--effort %s); frond compare --frontier may find a better one."
                  .formatted(Text.fixed(effort, 2)));
    }
    try {
      return new FrontierData(
          Frontier.of(new Router(study.topology(), request, progress), progress)
              .byEntries()
              .stream()
              .map(
                  at ->
                      new Point(
                          at.entries(), at.maxEntries(), at.stretch().mean(), at.stretch().max()))
              .toList(),
          notes);
    } catch (BadInputException refusal) {
      return none(Flags.in(String.valueOf(refusal.getMessage())));
    }
  }

  private static FrontierData none(String why) {
    return new FrontierData(List.of(), List.of("No curve of size against stretch: " + why + "."));
  }
}
