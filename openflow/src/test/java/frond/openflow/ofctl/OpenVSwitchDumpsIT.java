package frond.openflow.ofctl;

import static org.assertj.core.api.Assertions.assertThat;

import frond.plan.Routes;
import frond.routing.foreign.Imports;
import frond.topologies.model.Topology;
import frond.topologies.testing.Reading;
import frond.topologies.testing.RealPrograms;
import frond.topologies.testing.SharedData;
import frond.topologies.text.Source;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Random rules on a real switch: frond must pick the port that Open vSwitch's own tracer does. */
class OpenVSwitchDumpsIT {
  private static final int HOSTS = 24;
  private static final String BRIDGE =
      """
      set -e
      ovs-vsctl add-br s -- set bridge s datapath_type=netdev fail_mode=secure
      for n in $(seq 24); do
        ovs-vsctl add-port s s-eth$n -- set interface s-eth$n type=internal ofport_request=$n
      done
      """;
  private static final String GROUPS_SCRIPT =
      """
      ovs-ofctl -O OpenFlow13 add-groups s groups
      ovs-ofctl -O OpenFlow13 add-flow s ip,nw_dst=10.0.0.1,actions=group:2
      ovs-ofctl -O OpenFlow13 add-flow s ip,nw_dst=10.0.0.2,actions=group:1
      for version in 10 13 15; do
        mkdir $version
        ovs-ofctl -O OpenFlow$version dump-flows s >$version/s.flows
        ovs-ofctl -O OpenFlow$version --names dump-groups s >$version/s.groups
      done
      """;
  private static final String SCRIPT =
      """
      ovs-ofctl -O OpenFlow13 add-flows s rules
      (echo '# s'; ovs-ofctl dump-flows s) >plain
      (echo '# s'; ovs-ofctl -O OpenFlow13 --names dump-flows s) >named
      for n in $(seq 24); do
        ovs-appctl ofproto/trace s "in_port=LOCAL,ip,nw_dst=10.0.0.$n,dl_dst=0:0:0:0:0:$(printf %x $n)" |
          awk -F: '/^ +output:/ { port = $2 } END { print port + 0 }'
      done >ports
      """;

  @Test
  void bothSpellingsOfADumpGiveTheSwitchsOwnPorts(@TempDir Path folder)
      throws IOException, InterruptedException {
    Files.writeString(folder.resolve("rules"), rules(new Random(1)));
    run(SCRIPT, folder);
    List<Integer> expected =
        Files.readAllLines(folder.resolve("ports")).stream().map(Integer::valueOf).toList();
    assertThat(expected.stream().distinct()).hasSizeGreaterThan(6);

    Topology star =
        Reading.read(
            IntStream.rangeClosed(1, HOSTS)
                .mapToObj(n -> "s h" + n)
                .collect(Collectors.joining("\n")));
    for (String dump : List.of("plain", "named")) {
      Routes routes =
          Imports.of(notes -> FlowImport.read(Source.of(folder.resolve(dump)), star, notes))
              .plan()
              .routes();
      assertThat(IntStream.rangeClosed(1, HOSTS).map(host -> routes.port(0, host) + 1))
          .as(dump)
          .isEqualTo(expected);
    }
  }

  @Test
  void groupsComeBackAsSetsFromEveryVersionsDump(@TempDir Path folder)
      throws IOException, InterruptedException {
    Files.writeString(
        folder.resolve("groups"),
        """
        group_id=1,type=select,bucket=weight:2,watch_port:2,output:2,bucket=weight:6,output:3
        group_id=2,type=ff,bucket=watch_port:9,output:9,bucket=watch_port:1,output:1
        group_id=3,type=all,bucket=output:1,bucket=output:2
        """);
    run(GROUPS_SCRIPT, folder);

    Topology network = Reading.read("h1 s\ns t\ns t\nt h2\n");
    for (String version : List.of("10", "13", "15")) {
      Files.writeString(folder.resolve(version + "/t.flows"), "actions=output:3\n");
      Routes routes =
          Imports.of(notes -> FlowImport.readFolder(folder.resolve(version), network, notes))
              .plan()
              .routes();
      assertThat(routes.table(network.requireNode("s")).entries())
          .as(version)
          .map(entry -> entry.ports().toString())
          .containsExactly("[0]", "[1, 2] weighing [1, 3]");
    }
  }

  private static void run(String script, Path folder) throws IOException, InterruptedException {
    RealPrograms.requireRoot();
    RealPrograms.require("unshare", "ovs-vswitchd");
    String isolated = SharedData.root().resolve("mininet-scripts/private-network").toString();
    Path log = folder.resolve("log");
    Process process =
        new ProcessBuilder("timeout", "120", isolated, "bash", "-c", BRIDGE + script)
            .directory(folder.toFile())
            .redirectErrorStream(true)
            .redirectOutput(log.toFile())
            .start();
    int status = process.waitFor();
    assertThat(status).as(Files.readString(log)).isZero();
  }

  private static String rules(Random random) {
    StringBuilder rules = new StringBuilder("priority=0,actions=goto_table:1\n");
    for (int priority = 1; priority <= 30; priority++) {
      int table = random.nextInt(2);
      int host = 1 + random.nextInt(HOSTS);
      String match =
          random.nextBoolean()
              ? "ip,nw_dst=10.0.0.%d/%d".formatted(host, 30 + random.nextInt(3))
              : "dl_dst=0:0:0:0:0:%x/0:0:0:0:0:%x".formatted(host, 0x1f ^ (1 << random.nextInt(5)));
      String action =
          random.nextInt(5) > 0
              ? "output:" + (1 + random.nextInt(HOSTS))
              : table == 0 ? "goto_table:1" : "drop";
      rules.append(
          "table=%d,priority=%d,%s,actions=%s\n".formatted(table, priority, match, action));
    }
    return rules.toString();
  }
}
