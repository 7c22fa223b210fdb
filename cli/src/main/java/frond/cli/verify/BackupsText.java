package frond.cli.verify;

import frond.cli.console.Console;
import frond.cli.console.Text;
import frond.cli.console.TextTable;
import frond.plan.Plan;
import frond.plan.verify.BackupVerdict;
import frond.plan.verify.Verification;
import frond.topologies.model.Topology;

/** The verdict on a protected plan's backups, for a person. */
public record BackupsText(Plan plan, Verification verification, Console console) {
  private static final int MOST_ROWS = 12;

  /** What the backups cost, whether they hold, and what the proof leaves out. */
  public void printSummary() {
    int added = plan.laneCount() - plan.classes().count();
    console.println(
        "Backups:  %s, %s and %s in all."
            .formatted(
                Text.count(plan.backups().entries(), "entry"),
                added == 0 ? "no class of their own" : Text.count(added, "class") + " of their own",
                Text.count(plan.tagCount(), "tag")));
    BackupVerdict verdict = verification.backups();
    String links = Text.count(verdict.links(), "link");
    if (!verdict.unserved().isEmpty()) {
      add(
          "Pairs that are still joined LOSE PACKETS without %s of %s."
              .formatted(Text.count(verdict.unserved().size()), links));
    } else if (verification.delivers()) {
      add("With any one of %s down, every pair that is still joined is served.".formatted(links));
    }
    if (!verdict.cyclic().isEmpty()) {
      add(
          "Deadlock is POSSIBLE on the backups of %s of %s."
              .formatted(Text.count(verdict.cyclic().size()), links));
    } else if (verification.deadlockFree()) {
      add("No link's backups close a cycle of buffers. Two links at once are not covered.");
    }
    if (!verification.delivers() || !verification.deadlockFree()) {
      add("They cannot mend what is wrong while all links are up.");
    }
    if (verdict.bridges() > 0) {
      add(
          "For %s there is no way round; the pairs that such a failure parts are left out."
              .formatted(Text.count(verdict.bridges(), "link")));
    }
  }

  private void add(String line) {
    console.println("          " + line);
  }

  void printEvidence() {
    Topology topology = plan.topology();
    BackupVerdict verdict = verification.backups();
    if (!verdict.unserved().isEmpty()) {
      TextTable table = new TextTable("failed link", "pairs lost", "for example");
      verdict.unserved().stream()
          .limit(MOST_ROWS)
          .forEach(
              lost ->
                  table.add(
                      link(lost.link()),
                      Text.count(lost.pairs()),
                      "from %s to %s"
                          .formatted(
                              topology.nodeName(lost.example().source()),
                              topology.nodeName(lost.example().destination()))));
      console.print(table);
      console.println("To follow such a packet, give the same input to frond trace --down A B.");
    }
    if (!verdict.cyclic().isEmpty()) {
      console.println(
          "Without %s, these buffers wait in a circle:".formatted(link(verdict.cyclic().get(0))));
      CycleTable.printBackups(console, verdict.cycle(), topology);
      console.println("With --classes fewest, packets on backups get the classes that they need.");
    }
  }

  private String link(int link) {
    return String.join(" - ", FindingsJson.ends(link, plan.topology()));
  }
}
