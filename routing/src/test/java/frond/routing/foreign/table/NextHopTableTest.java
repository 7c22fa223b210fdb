package frond.routing.foreign.table;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import frond.plan.ClassRule;
import frond.plan.IntervalTable;
import frond.plan.Plan;
import frond.plan.Routes;
import frond.plan.request.BufferModel;
import frond.plan.request.RoutingRequest;
import frond.plan.request.Scheme;
import frond.plan.verify.Verifier;
import frond.routing.scheme.Router;
import frond.topologies.Topologies;
import frond.topologies.model.Metric;
import frond.topologies.model.Topology;
import frond.topologies.read.Notes;
import frond.topologies.support.Progress;
import frond.topologies.testing.TestTopologies;
import frond.topologies.text.Source;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class NextHopTableTest {
  private static final Topology DIAMOND = TestTopologies.of("a-b a-b a-c b-d c-d");

  private static Plan read(Topology topology, String rows) {
    Routes routes =
        NextHopTable.read(Source.of("t.csv", rows.replace('/', '\n')), topology, new Notes());
    return new Plan("imported", Metric.HOPS, routes, BufferModel.LINK, new ClassRule.Single());
  }

  private static long undelivered(Topology topology, String rows) {
    return Verifier.verify(read(topology, rows), Progress.NONE).delivery().undelivered();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          a,d,c/a,a,local | [2]
          a,d,b/a,d,b/a,d,c | [0, 1, 2]
          Routes/Next hop;Switch;Dest/B;A;D//c;a;d | [0, 1, 2]
          node,destination,next,port/a,d,b,1/a,d,c, | [1, 2]
          node,destination,port/a,d,1 | [1]
          node,destination,next,cost/a,d,b,9/a,d,c,4 | [0, 1, 2]
          node;destination;next;weight/a;d;b;0,25/a;d;c;0,5 | [0, 1, 2] weighing [1, 1, 2]
          node,destination,next,weight/a,d,b,0/a,d,c,7 | [2]
          a,*,c/a,b,drop/a,c,- | [2]
          """)
  void rowsMakeASet(String rows, String ports) {
    assertThat(read(DIAMOND, rows).routes().table(0).entries())
        .singleElement()
        .matches(entry -> entry.contains(3) && !entry.contains(1) && !entry.contains(2))
        .extracting(entry -> entry.ports().toString())
        .isEqualTo(ports);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          a,b,b/a,d,d | no link joins 'a' to its next hop 'd'
          a,b,b/a,x,b | no node named 'x'
          a,b,b/a,d,"b c" | a row of its own
          node,destination,next,port/a,d,b,2 | none of 0, 1
          node,destination,next,weight/a,d,b,1/a,d,b,2 | another weight
          node,destination,next,weight/a,d,b,-1 | below zero
          node,destination,next | no row has a next hop
          """)
  void badRowsAreNamed(String rows, String cause) {
    assertThatThrownBy(() -> read(DIAMOND, rows)).hasMessageContainingAll("t.csv", cause);
  }

  @Test
  void hostsAreFilledInOnlyWhereNoRowSpeaksOfThem() {
    Topology racks = TestTopologies.of("a-b a-H1 a-H2 b-H3");
    assertThat(undelivered(racks, "a,b,b/b,a,a")).isZero();
    assertThat(undelivered(racks, "a,*,b/b,default,a")).isZero();
    assertThat(undelivered(racks, "a,H3,b/b,H1,a/b,H2,a")).isZero();
    assertThat(undelivered(racks, "a,H3,b/b,H1,a")).isEqualTo(1);
    assertThat(undelivered(racks, "a,H3,b/b,H1,a/b,H2,a/a,H1,H1/b,H3,H3")).isEqualTo(2);
  }

  @Test
  void ecmpComesBackFromItsRows() {
    Topology topology = Topologies.get("fattree:4,2");
    Routes ecmp = Router.route(topology, RoutingRequest.of(Scheme.ECMP), Progress.NONE);
    StringBuilder rows = new StringBuilder();
    for (int node = 0; node < topology.nodeCount(); node++) {
      for (IntervalTable.Entry entry : ecmp.table(node).entries()) {
        for (int port : entry.ports().ports().toArray()) {
          rows.append("%d,%d,%d/".formatted(node, entry.from(), topology.neighbour(node, port)));
        }
      }
    }
    Routes read = read(topology, rows.toString()).routes();
    assertThat(IntStream.range(0, topology.nodeCount()))
        .allMatch(node -> read.table(node).equals(ecmp.table(node)));
  }
}
