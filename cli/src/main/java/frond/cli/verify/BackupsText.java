package frond.cli.verify;

import frond.cli.console.Console;
import frond.cli.console.Text;
import frond.cli.console.TextTable;
import frond.plan.Plan;
import frond.plan.verify.BackupVerdict;
import frond.topologies.model.Topology;

/** The verdict on a protected plan's backups, for a person. */
public record BackupsText(Plan plan, BackupVerdict verdict, Console console) {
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
    String links = Text.count(verdict.links(), "link");
    console.println(
        verdict.unserved().isEmpty()
            ? "          With any one of %s down, every pair that is still joined is served."
                .formatted(links)
            : "          Pairs that are still joined LOSE PACKETS without %s of %s."
                .formatted(Text.count(verdict.unserved().size()), links));
    console.println(
        verdict.cyclic().isEmpty()
            ? "          No link's backups close a cycle of buffers. Two links at once are not covered."
            : "          Deadlock is POSSIBLE on the backups of %s of %s."
                .formatted(Text.count(verdict.cyclic().size()), links));
    if (verdict.bridges() > 0) {
      console.println(
          "          For %s there is no way round, and the pairs that it parts are left out."
              .formatted(Text.count(verdict.bridges(), "link")));
    }
  }

  void printEvidence() {
    Topology topology = plan.topology();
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
