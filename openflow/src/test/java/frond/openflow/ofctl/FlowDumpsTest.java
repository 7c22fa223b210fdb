package frond.openflow.ofctl;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import frond.plan.IntervalTable;
import frond.plan.Routes;
import frond.routing.foreign.Imports;
import frond.topologies.model.Topology;
import frond.topologies.support.BadInputException;
import frond.topologies.testing.Reading;
import frond.topologies.text.Source;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class FlowDumpsTest {
  /** On s1, port 1 leads to h2, port 2 to s2 and port 3 to s3. Port 1 of s2 leads to h10. */
  private static final Topology TRIANGLE = Reading.read("h2 s1\nh10 s2\ns1 s2\ns1 s3\ns2 s3\n");

  private static final String OTHERS = "# s2\nactions=output:1\n# s3\nactions=output:2\n";

  @TempDir Path folder;

  @ParameterizedTest
  @ValueSource(
      strings = {
        " cookie=0x0, duration=1.5s, table=0, n_packets=0, idle_age=0, ip,nw_dst=10.0.0.2 actions=output:3",
        " table=0, idle_timeout=5, send_flow_rem dl_dst=00:00:00:00:00:02 actions=output:\"s1-eth3\"",
        "priority=9,ip,nw_dst=10.0.0.2/31 actions=dec_ttl,output:3\npriority=8,ip actions=output:2",
        "priority=9,ip,nw_dst=10.0.0.0/31 actions=output:2\npriority=8 actions=output:3",
        "dl_dst=00:00:00:00:00:02/00:00:00:00:00:0f actions=output:3\npriority=0 actions=CONTROLLER:65535",
        "actions=goto_table:1\ntable=1, actions=resubmit(,4)\ntable=4, actions=output:3",
        "ip,nw_dst=10.0.0.2 actions=set_field:02:00:00:00:00:09->eth_dst,output:3",
        "arp actions=FLOOD\ndl_dst=ff:ff:ff:ff:ff:ff actions=ALL\npriority=1 actions=output:3"
      })
  void theBestMatchingRuleDecides(String rules) {
    assertThat(atS1(rules).path("h2", "h10")).isEqualTo("h2 s1 s3 s2 DELIVERED");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "",
        "actions=drop",
        "actions=CONTROLLER:128",
        "actions=output:9",
        "actions=goto_table:2"
      })
  void aPacketThatGoesNowhereIsAMissingRoute(String rules) {
    assertThat(atS1(rules).path("h2", "h10")).isEqualTo("h2 NO_ROUTE");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          priority=5,in_port=1 actions=output:2 | matches in_port
          tcp,tp_dst=80 actions=drop | matches tcp and tp_dst
          ipv6,ipv6_dst=::1 actions=output:2 | matches ipv6_dst
          priority=0 actions=NORMAL | action 'NORMAL'
          ip actions=group:1 | group 1 is not in the dump
          ip actions=mod_nw_dst:10.0.0.9,output:2 | action 'mod_nw_dst:10.0.0.9'
          ip actions=resubmit(,0) | action 'resubmit(,0)'
          ip actions=output:2,output:3 | more than one way
          dl_dst=00:00:00:00:00:02 actions=mod_dl_dst:00:00:00:00:00:01,output:2 | rewrites
          """)
  void aRuleThatCannotBeModelledIsRefusedByName(String rule, String reason) {
    assertThatThrownBy(() -> atS1(" cookie=0x0, table=0, " + rule))
        .isInstanceOf(BadInputException.class)
        .hasMessageContainingAll("line 3: cannot model the rule '" + rule + "'", reason);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          type=select,bucket=actions=output:2,bucket=actions=output:3 | [1, 2]
          type=select,bucket=weight:4,actions=output:2,bucket=weight:6,actions=output:3 | [1, 2] weighing [2, 3]
          type=select,bucket=output:2,bucket=output:3,bucket=output:3,bucket=weight=0,output:1 | [1, 2] weighing [1, 2]
          type=select,selection_method=hash,fields(ip_src,ip_dst),bucket=bucket_id:0,watch_port:"s1-eth2",actions=output:"s1-eth2" | [1]
          type=select,bucket=watch_port:9,actions=output:9,bucket=actions=output:3 | [2]
          type=select,bucket=actions=group:5,bucket=actions=output:3 | [1, 2] weighing [1, 3]
          type=ff,bucket=watch_port:9,actions=output:9,bucket=watch_port:3,actions=output:3,bucket=watch_port:2,actions=output:2 | [2]
          type=indirect,bucket=actions=group:5 | [1, 2]
          """)
  void aGroupIsASetOfPorts(String group, String ports) {
    Routes routes = withGroup(group).plan().routes();

    assertThat(routes.table(routes.topology().requireNode("s1")).entries())
        .singleElement()
        .extracting(IntervalTable.Entry::ports)
        .hasToString(ports);
  }

  @Test
  void aGroupThatLosesSomePacketsIsAMissingRoute() {
    Imports imported = withGroup("type=select,bucket=actions=output:2,bucket=actions=drop");

    assertThat(imported.path("h2", "h10")).isEqualTo("h2 NO_ROUTE");
    assertThat(imported.notes()).anyMatch(note -> note.contains("loses a part"));
  }

  @Test
  void aGroupThatCopiesIsRefusedOnlyIfARuleUsesIt() {
    assertThatThrownBy(() -> withGroup("type=all,bucket=actions=output:2,bucket=actions=output:3"))
        .hasMessageContainingAll("cannot model the group", "more than one way");
  }

  /** As Mininet's dpctl prints them: every switch's flows, and then its groups. */
  private Imports withGroup(String group) {
    return read(
        "*** s1 ---\nip actions=group:1\n"
            + OTHERS
            + "*** s1 ---\nOFPST_GROUP_DESC reply (OF1.3) (xid=0x2):\n group_id=1,"
            + group
            + "\n group_id=5,type=select,bucket=actions=output:2,bucket=actions=output:3\n group_id=6,type=all,bucket=actions=NORMAL,bucket=actions=output:3\n");
  }

  @Test
  void aLoopIsKeptForTheVerifier() {
    Imports imported =
        read("# s1\nactions=output:3\n# s2\nactions=output:2\n# s3\nactions=output:2\n");
    assertThat(imported.path("h2", "h10")).isEqualTo("h2 s1 s3 s2 LOOP");
  }

  @Test
  void rulesOfOnePriorityMustAgree() {
    assertThatThrownBy(
            () ->
                atS1("ip,nw_dst=10.0.0.0/8 actions=output:2\nip,nw_dst=10.0.0.2 actions=output:3"))
        .hasMessageContainingAll("line 4", "overlaps the rule on line 3");
  }

  @Test
  void aFolderHoldsAFileForEachSwitchAndTheTopologyMayStateAddresses() throws IOException {
    Topology topology =
        Reading.read(
            "graph { a [type=host, ip=\"192.0.2.7/24\"]; b [type=host, ip=\"192.0.2.9\"]; a -- s:5; b -- s:\"s-eth8\" }");
    Files.writeString(
        folder.resolve("s.flows"),
        "ip,nw_dst=192.0.2.7 actions=output:5\npriority=1 actions=output:8\n");
    Imports imported = Imports.of(notes -> FlowImport.readFolder(folder, topology, notes));
    assertThat(imported.path("a", "b")).isEqualTo("a s:s-eth8 DELIVERED");
    assertThat(imported.path("b", "a")).isEqualTo("b s:5 DELIVERED");
    assertThat(imported.notes()).isEmpty();
  }

  @Test
  void rulesMustStandUnderASwitchOfTheTopology() {
    assertThatThrownBy(() -> read("actions=drop\n"))
        .hasMessageContaining("line 1: no switch is named");
    assertThatThrownBy(() -> read(OTHERS + "# s9\nactions=drop\n"))
        .hasMessageContaining("line 5: '# s9' is neither a rule nor a switch");
  }

  private Imports atS1(String rules) {
    return read("*** s1 ------\nNXST_FLOW reply (xid=0x4):\n" + rules + "\n" + OTHERS);
  }

  private Imports read(String text) {
    return Imports.of(
        notes ->
            FlowImport.read(
                Source.of(Files.writeString(folder.resolve("tables"), text)), TRIANGLE, notes));
  }
}
