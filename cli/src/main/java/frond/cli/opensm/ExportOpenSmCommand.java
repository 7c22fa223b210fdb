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
import frond.plan.request.Request;
import frond.plan.verify.Verification;
import frond.plan.verify.Verifier;
import frond.routing.foreign.opensm.HopTables;
import frond.routing.foreign.opensm.LftExport;
import frond.routing.foreign.opensm.QosPolicy;
import frond.routing.foreign.opensm.SubnetExport;
import frond.routing.lanes.MulticastTree;
import frond.topologies.infiniband.Adapters;
import frond.topologies.model.Topology;
import frond.topologies.support.FileGuard;
import frond.topologies.support.WholeFile;
import java.nio.file.Path;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code frond export-opensm}. */
@AutoService(Subcommand.class)
@Command(
    name = "export-opensm",
    description = "Write evenly spread tables for OpenSM, proved free of credit loops.",
    footer = {
      "%nWithout options for routing, it spreads single paths by a search of its own.",
      "%nExample:",
      "  ibnetdiscover > fabric.txt",
      "  frond export-opensm fabric.txt -o frond.lfts",
      "  opensm -R file,no_fallback -U frond.lfts -M frond.lfts.hops"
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

  @Option(
      names = "--policy",
      paramLabel = "FILE",
      description = "Use up to --max-classes lanes, and write the QoS policy that hands them out.")
  @Writes
  private @Nullable Path policy;

  @Option(
      names = "--hops",
      paramLabel = "FILE",
      description = "Where to write the hop counts that steer multicast. Default: OUTPUT.hops.")
  @Writes
  private @Nullable Path hops;

  @Mixin private PlanOptions planOptions = new PlanOptions();
  @Mixin private Console console = new Console();

  @Override
  public Integer call() {
    if (hops == null && WholeFile.isReplaceable(output)) {
      Path beside = Path.of(output + ".hops");
      hops =
          FileGuard.around(
              guard -> {
                guard.willWrite(beside, "--hops");
                return beside;
              });
    }
    return planOptions.spreadOr(
        input,
        fabric -> LftExport.requireExportable(Adapters.onePortEach(fabric)),
        this::spread,
        this::asItIs,
        console);
  }

  private int spread(Topology fabric, Request request) {
    int lanes = request.classes().maxClasses();
    if (lanes > 1 && policy == null) {
      console.note("without --policy OpenSM gives all paths one level, so one lane is used");
      lanes = 1;
    }
    return write(SubnetExport.spread(fabric, lanes, request.routing(), console.progress()));
  }

  /** The files hold none of a plan's classes, so what must be proved is the routes without them. */
  private int asItIs(Plan plan) {
    LftExport.requireExportable(plan.topology());
    Verification proof =
        Verifier.verify(
            plan.withClasses(BufferModel.LINK, new ClassRule.Single()), console.progress());
    return proof.passed() ? write(SubnetExport.of(plan.routes())) : refuse(proof);
  }

  private int write(SubnetExport export) {
    LftExport tables = new LftExport(export.routes());
    Verification proof = export.prove(console.progress());
    if (!proof.passed()) {
      return refuse(proof);
    }
    Topology topology = export.routes().topology();
    WholeFile.write(output, tables::writeTo);
    Optional<MulticastTree> tree = export.lanes().multicastTree();
    Path steering = tree.isPresent() ? hops : null;
    if (steering != null) {
      WholeFile.writeText(steering, new HopTables(topology, tree.get())::writeTo);
    }
    if (policy != null) {
      WholeFile.writeText(policy, new QosPolicy(topology, export::level)::writeTo);
    }
    ExportReport.of(new ExportReport.Outputs(output, steering, policy), export, tables, proof)
        .print(console);
    return Exit.OK;
  }

  private int refuse(Verification proof) {
    String fault =
        proof.delivers()
            ? "on one lane these routes have a credit loop; --max-classes 1 finds routes without one"
            : "the tables fail "
                + Text.count(proof.delivery().undelivered(), "pair")
                + "; 'frond verify' shows how";
    console.note(input + ": nothing is written, since " + fault);
    return Exit.FINDING;
  }
}
