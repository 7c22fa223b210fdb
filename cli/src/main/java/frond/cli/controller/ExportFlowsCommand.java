package frond.cli.controller;

import com.google.auto.service.AutoService;
import frond.cli.console.Console;
import frond.cli.console.Exit;
import frond.cli.console.Subcommand;
import frond.cli.console.Text;
import frond.cli.console.TextTable;
import frond.cli.console.Writes;
import frond.cli.options.PlanOptions;
import frond.controller.app.fabric.VerifiedPlan;
import frond.controller.app.rules.Pipeline;
import frond.controller.app.rules.StaticRules;
import frond.openflow.fabric.Layout;
import frond.openflow.fabric.Layout.Bridge;
import frond.openflow.fabric.Layout.Station;
import frond.openflow.flow.FlowRule;
import frond.openflow.ofctl.OfctlText;
import frond.topologies.model.Topology;
import frond.topologies.support.BadInputException;
import frond.topologies.support.FileErrors;
import frond.topologies.support.WholeFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code frond export-flows}. */
@AutoService(Subcommand.class)
@Command(
    name = "export-flows",
    header = "Compile a plan into OpenFlow rules for ovs-ofctl.",
    description =
        "They are for the network of 'frond mininet' without a controller, so its hosts need static"
            + " ARP entries. --protect links adds backups. With neither -o nor --node, it counts them.",
    footer = {
      "%nWith --json, a line for each switch: node, bridge, dpid, routeRules, classRules, backupRules, groups and flows.",
      "%nExample:",
      "  frond export-flows abilene -o flows",
      "  ovs-ofctl -O OpenFlow13 add-groups s1 flows/s1.groups",
      "  ovs-ofctl -O OpenFlow13 add-flows s1 flows/s1.flows"
    })
public final class ExportFlowsCommand implements Subcommand {

  private record SwitchRules(
      String node,
      String bridge,
      String dpid,
      long routeRules,
      long classRules,
      long backupRules,
      List<String> groups,
      List<String> flows) {}

  @Parameters(paramLabel = "INPUT", description = PlanOptions.DESCRIPTION)
  private String input = "";

  @Option(
      names = {"-o", "--output"},
      paramLabel = "FOLDER",
      description =
          "Write s1.groups, s1.flows and so on, and 'ethers', which each host loads with 'arp -f'.")
  @Writes(inFolder = "s\\d+\\.(flows|groups)|ethers")
  private @Nullable Path folder;

  @Option(
      names = "--node",
      paramLabel = "NODE",
      description = "Print this switch's groups and rules.")
  private @Nullable String node;

  @Mixin private PlanOptions planOptions = new PlanOptions();
  @Mixin private Console console = new Console();

  @Override
  public Integer call() {
    VerifiedPlan plan = Installable.load(input, planOptions, VerifiedPlan.PRIORITIES, console);
    Layout layout = Installable.layOut(plan, planOptions);
    StaticRules rules = new StaticRules(plan, layout);
    List<Bridge> shown = chosen(plan.fabric().topology(), layout);
    if (folder != null) {
      write(folder, layout, rules);
    }
    if (console.wantsJson()) {
      shown.forEach(bridge -> console.printJson(describe(bridge, rules)));
    } else if (node != null) {
      SwitchRules one = describe(shown.get(0), rules);
      one.groups().forEach(console::println);
      one.flows().forEach(console::println);
    } else if (folder != null) {
      console.println("Wrote the rules of " + Text.count(shown.size(), "switch") + " to " + folder);
    } else {
      printCounts(shown, rules);
    }
    return Exit.OK;
  }

  private List<Bridge> chosen(Topology topology, Layout layout) {
    if (node == null) {
      return layout.bridges();
    }
    int number = topology.requireNode(node);
    if (topology.isHost(number)) {
      throw BadInputException.in(input, node + " is a host, and only switches have rules");
    }
    return layout.bridges().stream()
        .filter(b -> b.node().equals(topology.nodeName(number)))
        .toList();
  }

  private static SwitchRules describe(Bridge bridge, StaticRules all) {
    List<FlowRule> rules = all.at(bridge.device());
    return new SwitchRules(
        bridge.node(),
        bridge.name(),
        bridge.device().toString(),
        Pipeline.plannedIn(Pipeline.ROUTE, rules),
        Pipeline.plannedIn(Pipeline.CLASS, rules),
        Pipeline.plannedIn(Pipeline.BACKUP, rules) + Pipeline.plannedIn(Pipeline.EXIT, rules),
        all.groupsAt(bridge.device()).stream().map(OfctlText::of).toList(),
        rules.stream().map(rule -> OfctlText.of(Pipeline.OWNER.cookie(), rule)).toList());
  }

  private void printCounts(List<Bridge> bridges, StaticRules rules) {
    TextTable table =
        new TextTable("switch", "bridge", "route rules", "class rules", "all rules", "groups");
    for (Bridge bridge : bridges) {
      SwitchRules one = describe(bridge, rules);
      table.add(
          one.node(),
          one.bridge(),
          one.routeRules(),
          one.classRules(),
          one.flows().size(),
          one.groups().size());
    }
    console.print(table);
  }

  private static void write(Path folder, Layout layout, StaticRules rules) {
    try {
      Files.createDirectories(folder);
    } catch (IOException e) {
      throw FileErrors.writing(folder, e);
    }
    for (Bridge bridge : layout.bridges()) {
      SwitchRules one = describe(bridge, rules);
      writeLines(folder.resolve(bridge.name() + ".groups"), one.groups());
      writeLines(folder.resolve(bridge.name() + ".flows"), one.flows());
    }
    writeLines(
        folder.resolve("ethers"), layout.stations().stream().map(s -> arpEntry(s, rules)).toList());
  }

  private static String arpEntry(Station station, StaticRules rules) {
    return station.host().addresses().get(0) + " " + rules.addressOf(station).mac();
  }

  private static void writeLines(Path file, List<String> lines) {
    WholeFile.writeText(
        file,
        out -> out.append(lines.stream().map(line -> line + "\n").collect(Collectors.joining())));
  }
}
