package frond.cli.verify;

import frond.cli.verify.FindingsJson.WaitJson;
import frond.plan.Plan;
import frond.plan.verify.BackupVerdict;
import frond.plan.verify.Verification;
import frond.topologies.model.Topology;
import java.util.List;

/** The {@code backups} of {@code frond verify}; docs/results.md explains the fields. */
public record BackupsJson(
    boolean delivers,
    boolean deadlockFree,
    long entries,
    int addedClasses,
    int tags,
    int links,
    int bridges,
    List<UnservedJson> unserved,
    List<List<String>> cyclicLinks,
    List<WaitJson> cycle) {
  /** The pairs that lose packets without a link, and one of them. */
  public record UnservedJson(List<String> link, long pairs, String source, String destination) {}

  static BackupsJson of(Plan plan, Verification verification) {
    BackupVerdict verdict = verification.backups();
    Topology topology = plan.topology();
    return new BackupsJson(
        verification.delivers() && verdict.unserved().isEmpty(),
        verification.deadlockFree() && verdict.cyclic().isEmpty(),
        plan.backups().entries(),
        plan.laneCount() - plan.classes().count(),
        plan.tagCount(),
        verdict.links(),
        verdict.bridges(),
        verdict.unserved().stream()
            .map(
                lost ->
                    new UnservedJson(
                        FindingsJson.ends(lost.link(), topology),
                        lost.pairs(),
                        topology.nodeName(lost.example().source()),
                        topology.nodeName(lost.example().destination())))
            .toList(),
        verdict.cyclic().stream().map(link -> FindingsJson.ends(link, topology)).toList(),
        verdict.cycle().stream()
            .map(step -> WaitJson.of(step.cause(), step.diverted() ? "backup" : "main", topology))
            .toList());
  }
}
