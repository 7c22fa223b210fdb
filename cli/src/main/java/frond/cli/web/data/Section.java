package frond.cli.web.data;

import frond.topologies.support.Progress;
import java.util.List;

/** The parts of a study. A report holds them all, and a live page asks for each as it needs it. */
public enum Section {
  NETWORK,
  PLAN,
  SCHEMES,
  FRONTIER,
  LATENCY,
  DEADLOCK;

  private record SchemesData(List<RoutingData> routings, List<String> notes) {}

  /** The record that the page takes for this section. */
  public Object of(Study study, Progress progress) {
    return switch (this) {
      case NETWORK -> study.network();
      case PLAN -> PlanData.of(study, progress);
      case SCHEMES -> schemes(study, study.field(progress));
      case FRONTIER -> FrontierData.of(study, progress);
      case LATENCY -> LatencyRuns.of(study, progress);
      case DEADLOCK -> DeadlockData.of(study, progress);
    };
  }

  private static SchemesData schemes(Study study, Study.Field field) {
    return new SchemesData(
        field.schemes().stream().map(each -> RoutingData.of(each, study)).toList(), field.notes());
  }
}
