package frond.cli.opensm;

import com.google.auto.service.AutoService;
import frond.cli.console.Console;
import frond.cli.console.Exit;
import frond.cli.console.Subcommand;
import frond.cli.console.Text;
import frond.cli.console.Writes;
import frond.cli.options.PlanOptions;
import frond.plan.ClassRule;
import frond.plan.Plan;
import frond.plan.request.BufferModel;
import frond.plan.request.ClassRequest;
import frond.plan.verify.Verification;
import frond.plan.verify.Verifier;
import frond.routing.foreign.opensm.LftExport;
import frond.topologies.infiniband.Adapters;
import frond.topologies.model.CutOff;
import frond.topologies.support.WholeFile;
import java.nio.file.Path;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code frond export-opensm}. */
@AutoService(Subcommand.class)
@Command(
    name = "export-opensm",
    description = "Write tables that are proved free of credit loops on one lane, for OpenSM.",
    footer = {
      "%nExample:",
      "  ibnetdiscover > fabric.txt",
      "  frond export-opensm fabric.txt -o frond.lfts",
      "  opensm -R file -U frond.lfts"
    })
public final class ExportOpenSmCommand implements Subcommand {
  @Parameters(
      paramLabel = "INPUT",
      description = "The output of ibnetdiscover, opensm-subnet.lst, or a plan made from either.")
  private String input = "";

  @Option(
      names = {"-o", "--output"},
      required = true,
      paramLabel = "FILE",
      description = "Where to write the tables.")
  @Writes
  private Path output = Path.of("");

  @Mixin private PlanOptions planOptions = new PlanOptions();
  @Mixin private Console console = new Console();

  private record Written(
      String output, int switches, int lids, long pairs, long cutOffPairs, CutOff cutOff) {}

  @Override
  public Integer call() {
    Plan plan =
        planOptions
            .input(
                input,
                ClassRequest.DEFAULT.withMaxClasses(1),
                fabric -> LftExport.requireExportable(Adapters.onePortEach(fabric)),
                console)
            .plan();
    LftExport export = new LftExport(plan.routes());
    // The file holds no classes, so what must be proved is the routes without them.
    Verification proof =
        Verifier.verify(
            plan.withClasses(BufferModel.LINK, new ClassRule.Single()), console.progress());
    if (!proof.passed()) {
      console.note(input + ": nothing is written, since " + fault(proof));
      return Exit.FINDING;
    }
    WholeFile.writeText(output, export::writeTo);
    CutOff cutOff = proof.delivery().cutOff();
    report(
        new Written(
            output.toString(),
            export.switchCount(),
            export.lidCount(),
            proof.delivery().pairs(),
            cutOff.pairs(),
            cutOff));
    return Exit.OK;
  }

  private static String fault(Verification proof) {
    return proof.delivers()
        ? "on one lane these routes have a credit loop; --max-classes 1 finds routes without one"
        : "the tables fail "
            + Text.count(proof.delivery().undelivered(), "pair")
            + "; 'frond verify' shows how";
  }

  private void report(Written written) {
    if (console.wantsJson()) {
      console.printJson(written);
      return;
    }
    console.println(
        "%s: tables for %s and %s"
            .formatted(
                written.output(),
                Text.count(written.switches(), "switch"),
                Text.count(written.lids(), "LID")));
    console.println(
        "Proved for all %s of hosts: delivery, and no credit loop on one lane."
            .formatted(
                Text.count(
                    written.pairs(), written.cutOffPairs() > 0 ? "connected pair" : "pair")));
    written.cutOff().statement().ifPresent(console::println);
    console.println("Load them with: opensm -R file -U " + written.output());
  }
}
