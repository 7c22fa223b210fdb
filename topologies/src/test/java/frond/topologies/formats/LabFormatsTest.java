package frond.topologies.formats;

import static frond.topologies.testing.Reading.assertRefused;
import static frond.topologies.testing.Reading.hosts;
import static frond.topologies.testing.Reading.links;
import static frond.topologies.testing.Reading.load;
import static frond.topologies.testing.Reading.names;
import static frond.topologies.testing.Reading.read;
import static org.assertj.core.api.Assertions.assertThat;

import frond.topologies.model.Arc;
import frond.topologies.model.Link;
import frond.topologies.model.Topology;
import frond.topologies.read.Loaded;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class LabFormatsTest {
  private static final String RDMA_LINKS = "0 2 100Gbps 0.001ms 0\n1 2 25000000000.0 1000ns 0.0\n";

  @ParameterizedTest
  @ValueSource(
      strings = {"3 1 2", "3 1 1 2", "3 1 1 2 200 400", "3 2 0 1 2 A100", "3 2 1 0 2 H100 8"})
  void eachHeirOfHpccCountsInItsOwnWay(String counts) {
    Topology topology =
        read(counts + "\n2 \n" + RDMA_LINKS + "0 9 1Gbps 1ms 0\n\nFirst line: counts\n");
    assertThat(links(topology)).isEqualTo("0-2 1-2");
    assertThat(hosts(topology)).containsExactly("0", "1");
    assertThat(topology.links())
        .map(Link::forward)
        .containsExactly(new Arc(null, 1e-6, 100e9), new Arc(null, 1e-6, 25e9));
  }

  @Test
  void anRdmaFileMustBearOutItsCounts() {
    assertRefused("3 1 3\n2\n" + RDMA_LINKS, 1, "3 links are counted, but 2 follow");
    assertRefused("3 2 2\n2\n" + RDMA_LINKS, 1, "2 switches are counted, but 1");
    assertRefused("2 1 2\n1\n" + RDMA_LINKS, 3, "no node 2");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "{'hosts': {'h1': {}}, 'switches': {'s1': {}, 's2': {}}, 'links': [['h1', 's1-p1'], ['s1-p2', 's2-p7', '2ms', 0.5]]}",
        "{'hosts': ['h1'], 'switches': {'s1': {}, 's2': {}}, 'links': [['h1', 's1'], ['s1', 's2-p7', 2, 0.5]]}",
        "{'topology': {'links': [['h1', 's1'], ['s1', 's2', {'delay': '2ms', 'port2': 7}]], 'default': {'bw': 0.5},"
            + " 'hosts': {'h1': {}}, 'switches': {'s1': {}}, 'routers': {'s2': {}}}}",
        "{'targets': {'multiswitch': {'links': [['h1', 's1'], ['s1', 's2-p7', 2, 0.5]], 'hosts': {'h1': {}}}}}",
        "{'nodes': [{'id': 'h1', 'isHost': true}, {'id': 's1'}, {'id': 's2'}], 'links': [{'source': 'h1', 'target': 's1'},"
            + " {'source': 's1', 'target': 's2', 'node1': 's2', 'port1': 7, 'port2': 2, 'delay': '2ms', 'bw': 0.5}]}"
      })
  void everyP4ToolGivesOneNetwork(String json) {
    Topology topology = read(json.replace('\'', '"'));
    assertThat(links(topology)).isEqualTo("h1-s1 s1-s2");
    assertThat(hosts(topology)).containsExactly("h1");
    assertThat(topology.links().get(1).forward()).isEqualTo(new Arc(null, 2e-3, 5e5));
    assertThat(topology.links().get(1).b().portName()).isEqualTo("7");
  }

  private static final String LAB =
      """
      name: lab
      topology:
        nodes:
          r1: &router {kind: linux}
          r2: *router
          no:
          pc: {<<: {group: server}}
        links:
          - endpoints: ["r1:eth1", r2:xe-0/0/0:1]
          - type: veth
            endpoints:
              - {node: r2, interface: eth2}
              - {node: pc, interface: eth1}
          - endpoints: ["r1:eth2", "host:tap"]
          - {type: dummy, endpoint: {node: r1, interface: eth3}}
      """;

  @Test
  void containerlabHasBriefAndExtendedLinks() {
    Loaded lab = load(LAB);
    assertThat(names(lab.topology())).containsExactly("r1", "r2", "no", "pc");
    assertThat(links(lab.topology())).isEqualTo("r1-r2 r2-pc");
    assertThat(hosts(lab.topology())).containsExactly("pc");
    assertThat(lab.topology().links().get(0).b().portName()).isEqualTo("xe-0/0/0:1");
    assertThat(lab.notes())
        .containsExactly("links that leave the lab or lead nowhere, left out: 2");
  }

  @Test
  void aLabsFaultsAreBlamedOnTheirLine() {
    assertRefused(LAB.replace("r1:eth1", "r9:eth1"), 9, "unknown node 'r9'");
    assertRefused(LAB.replace("\"r1:eth1\", ", ""), 9, "two 'endpoints'");
    assertRefused(LAB.replace("    no:", "\tno:"), 6, "not valid YAML");
  }
}
