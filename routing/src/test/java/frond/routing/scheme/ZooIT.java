package frond.routing.scheme;

import static org.assertj.core.api.Assertions.assertThat;

import frond.plan.ClassRule;
import frond.plan.Plan;
import frond.plan.Routes;
import frond.plan.request.BufferModel;
import frond.plan.request.RoutingRequest;
import frond.plan.request.Scheme;
import frond.plan.verify.Verifier;
import frond.topologies.Topologies;
import frond.topologies.model.Metric;
import frond.topologies.model.Topology;
import frond.topologies.support.Progress;
import frond.topologies.testing.SharedData;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class ZooIT {
  @Test
  void everySchemeDeliversEveryPair() throws IOException {
    List<Path> files;
    try (Stream<Path> listed = Files.list(SharedData.path("topologies/zoo-gml"))) {
      files = listed.toList();
    }
    assertThat(files).hasSize(276);
    files.parallelStream().forEach(file -> assertAllDeliver(Topologies.get(file.toString())));
  }

  private static void assertAllDeliver(Topology topology) {
    Router router = new Router(topology, RoutingRequest.DEFAULT.withEffort(0.01), Progress.NONE);
    for (Scheme scheme : Scheme.values()) {
      Routes routes = router.routes(scheme);
      Plan plan = new Plan("", Metric.HOPS, routes, BufferModel.LINK, new ClassRule.Single());
      assertThat(Verifier.verify(plan, Progress.NONE).delivers())
          .as("%s on %s", scheme, topology.name())
          .isTrue();
    }
  }

  @Test
  void aTenthOfTheEffortBeatsTheAnnealedBaseline() throws IOException {
    List<String> rows = Files.readAllLines(SharedData.path("table-baseline.tsv"));
    RoutingRequest request = RoutingRequest.DEFAULT.withMetric(Metric.HOPS).withEffort(0.1);
    long entries = 0;
    for (String row : rows.subList(1, rows.size())) {
      String[] cells = row.split("\t", -1);
      Topology topology = Topologies.get(SharedData.path("topologies/" + cells[0]).toString());
      Router router = new Router(topology, request, Progress.NONE);
      entries += router.routes(Scheme.COMPACT).entries();
      assertThat(router.lowerBound()).as(cells[0]).hasValue(Long.parseLong(cells[7]));
    }
    assertThat(entries).isLessThanOrEqualTo(26_000);
  }
}
