package frond.cli.opensm;

import frond.cli.console.Console;
import frond.cli.console.Text;
import frond.plan.verify.Verification;
import frond.routing.foreign.opensm.LftExport;
import frond.routing.foreign.opensm.SubnetExport;
import frond.routing.lanes.Spread;
import frond.topologies.model.CutOff;
import java.nio.file.Path;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * What an export wrote, and what its proof covers.
 *
 * @param hops the file that steers multicast; null where the proof leaves multicast out
 * @param addresses how many LIDs of a port were routed apart
 * @param severalPaths the share of the pairs on different switches whose LIDs take several paths
 */
record ExportReport(
    String output,
    @Nullable String hops,
    @Nullable String policy,
    int switches,
    int lids,
    int lanes,
    int busiestLink,
    int worstShift,
    int addresses,
    double severalPaths,
    long pairs,
    long cutOffPairs,
    CutOff cutOff,
    String command) {

  record Outputs(Path tables, @Nullable Path hops, @Nullable Path policy) {
    String command(int lmc) {
      return "opensm -R file,no_fallback -U "
          + word(tables)
          + (hops == null ? "" : " -M " + word(hops))
          + (policy == null ? "" : " -Q -Y " + word(policy))
          + (lmc == 0 ? "" : " --lmc " + lmc);
    }

    private static String word(Path file) {
      String name = file.toString();
      return name.matches("[\\w./+-]+") ? name : "'" + name.replace("'", "'\\''") + "'";
    }
  }

  static ExportReport of(Outputs files, SubnetExport export, LftExport tables, Verification proof) {
    Spread spread = export.lanes().spread();
    CutOff cutOff = proof.delivery().cutOff();
    return new ExportReport(
        files.tables().toString(),
        Objects.toString(files.hops(), null),
        Objects.toString(files.policy(), null),
        tables.switchCount(),
        tables.lidCount(),
        export.lanes().laneCount(),
        spread.busiestLink(),
        spread.worstShift(),
        export.lanes().addresses(),
        export.lanes().shareWithSeveralPaths(),
        proof.delivery().pairs(),
        cutOff.pairs(),
        cutOff,
        files.command(tables.lmc()));
  }

  void print(Console console) {
    if (console.wantsJson()) {
      console.printJson(this);
      return;
    }
    console.println(
        "%s: tables for %s and %s"
            .formatted(output, Text.count(switches, "switch"), Text.count(lids, "LID")));
    console.println(
        "Busiest link: %s. Worst shift: %s on one link."
            .formatted(Text.count(busiestLink, "route"), Text.count(worstShift, "flow")));
    if (addresses > 1) {
      console.println(
          "A port's LIDs take different paths for %d%% of the pairs on different switches."
              .formatted((int) (100 * severalPaths)));
    }
    printProof(console);
    console.println("The tables fit this wiring only: export again after any change to it.");
    console.println("Load them with: " + command);
  }

  private void printProof(Console console) {
    console.println(
        "Proved for all %s of hosts%s: delivery, and no credit loop on %s."
            .formatted(
                Text.count(pairs, cutOffPairs > 0 ? "connected pair" : "pair"),
                addresses > 1 ? "' LIDs" : "",
                lanes == 1 ? "one lane" : lanes + " lanes"));
    cutOff.statement().ifPresent(console::println);
    if (lanes > 1) {
      console.println(
          "That needs %d lanes on every link, and each packet on the level that OpenSM gives its destination."
              .formatted(lanes));
    }
    console.println(
        hops == null
            ? "The proof leaves out multicast; check OpenSM's trees with 'frond verify --multicast'."
            : "The proof covers all multicast groups of hosts%s, once OpenSM has %s."
                .formatted(lanes > 1 ? " on level 0" : "", hops));
    console.println("It leaves out traffic to and from the switches themselves.");
  }
}
