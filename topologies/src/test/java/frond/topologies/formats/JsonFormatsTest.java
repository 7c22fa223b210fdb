package frond.topologies.formats;

import static frond.topologies.testing.Reading.assertRefused;
import static frond.topologies.testing.Reading.hosts;
import static frond.topologies.testing.Reading.links;
import static frond.topologies.testing.Reading.load;
import static frond.topologies.testing.Reading.read;
import static org.assertj.core.api.Assertions.assertThat;

import frond.topologies.model.Arc;
import frond.topologies.model.Coordinates;
import frond.topologies.model.Demands.Demand;
import frond.topologies.model.Topology;
import frond.topologies.read.Loaded;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class JsonFormatsTest {
  @ParameterizedTest
  @ValueSource(
      strings = {
        "{'nodes':[{'id':'a'},{'id':'b'}],'links':[{'source':'a','target':'b'}]}",
        "{'edges':[{'source':7,'target':8}],'nodes':[{'id':7,'name':'a'},{'id':8,'name':'b'}]}",
        "{'graph':[],'nodes':[{'id':'a'},{'id':'b'}],'links':[{'source':0,'target':1}]}",
        "{'nodes':[{'name':'a'},{'name':'b'}],'links':[{'source':0,'target':1}]}",
        "{'nodes':[{'name':'a'},{'name':'b'}],'links':[{'source':'a','target':'b'}]}",
        "{'nodes':['a','b'],'edges':[['a','b']]}",
        "{'links':[{'source':'a','target':'b','weight':null}]}",
        "{'format':1,'labels':{'nodes':0},'topology':{'nodes':['a','b'],'links':[['a','b']]}}"
      })
  void everyDialectOfNodeLinkLoads(String text) {
    assertThat(links(read(text.replace('\'', '"')))).isEqualTo("a-b");
  }

  @Test
  void networkxsTuplesAreNames() {
    String text = "{'nodes':[{'id':[0,0]},{'id':[0,1]}],'links':[{'source':[0,0],'target':[0,1]}]}";
    assertThat(links(read(text.replace('\'', '"')))).isEqualTo("(0, 0)-(0, 1)");
  }

  @Test
  void topoHubBringsPlacesLengthsAndDemands() {
    Loaded loaded =
        load(
            """
            {"graph": {"stats": {"avg_link_len": 400}, "demands": {"0": {"1": 5.5}}},
             "nodes": [{"id": 0, "pos": [-74, 40]}, {"id": 1, "pos": [-71, 42]}],
             "edges": [{"source": 0, "target": 1, "dist": 400}]}
            """);
    assertThat(loaded.topology().node(0).coordinates())
        .isEqualTo(new Coordinates.Geographic(40, -74));
    assertThat(loaded.topology().arc(0)).isEqualTo(new Arc(null, 0.002, null));
    assertThat(loaded.demands().orElseThrow().pairs()).containsExactly(new Demand(0, 1, 5.5));
  }

  @Test
  void miniEditBringsHostsAddressesAndLinkOptions() {
    Topology topology =
        read(
            """
            {"controllers": [{"opts": {"hostname": "c0"}}],
             "hosts": [{"number": "1", "opts": {"ip": "10.1.0.1"}, "x": "3.0", "y": "4.0"}],
             "links": [{"src": "h1", "dest": "top", "opts": {"bw": 10, "delay": "5ms"}},
                       {"src": "h1", "dest": "top", "opts": {"delay": "20"}}],
             "switches": [{"number": "1", "opts": {"hostname": "top", "dpid": "a1"}}]}
            """);
    assertThat(hosts(topology)).containsExactly("h1");
    assertThat(topology.arc(0)).isEqualTo(new Arc(null, 0.005, 1e7));
    assertThat(topology.arc(1)).isEqualTo(new Arc(null, 20e-6, null));
    assertThat(topology.node(0).attributes()).containsEntry("ip", "10.1.0.1");
    assertThat(topology.node(0).coordinates()).isEqualTo(new Coordinates.Planar(3, 4));
    assertThat(topology.node(1).attributes()).containsEntry("dpid", "a1");
  }

  @Test
  void faultsAreBlamedOnTheirLine() {
    String start = "{\"nodes\": [\"a\", \"b\"],\n\"links\": [\n";
    assertRefused(start + "{\"source\": \"a\", \"target\": \"c\"}]}", 3, "unknown node 'c'");
    assertRefused(
        start + "{\"source\": \"a\", \"target\": \"b\", \"weight\": -1}]}", 3, "negative");
    assertRefused(start + "{\"source\": \"a\"}]}", 3, "no 'target'");
    assertRefused(start + "{\"source\"", 3, "cut off");
    assertRefused(start + "[".repeat(100_000), 3, "nested deeper");
    assertRefused(start + "], \"format\": 2}", 3, "newer frond");
    assertRefused("{\"name\": \"x\"}", 1, "no 'links' or 'edges'");
  }
}
