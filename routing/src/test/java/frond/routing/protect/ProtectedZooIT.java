package frond.routing.protect;

import static org.assertj.core.api.Assertions.assertThat;

import frond.plan.Plan;
import frond.plan.request.RoutingRequest;
import frond.routing.planner.Planner;
import frond.topologies.Topologies;
import frond.topologies.support.Progress;
import frond.topologies.testing.SharedData;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The naive walk confirms the default plans of whole families of networks. */
class ProtectedZooIT {
  private static Plan assertProtected(String network) {
    Plan plan =
        Planner.plan(
            Topologies.get(network),
            RoutingRequest.DEFAULT.withEffort(0.02),
            ProtectorTest.PROTECTED,
            Progress.NONE);
    ProtectorTest.assertProtected(plan);
    assertThat(plan.laneCount()).as(network).isLessThanOrEqualTo(2 * plan.classes().count());
    assertThat(plan.tagCount()).as(network).isLessThanOrEqualTo(8);
    return plan;
  }

  @Test
  void everyNetworkOfTheZoo() throws IOException {
    List<String> files;
    try (Stream<Path> listed = Files.list(SharedData.path("topologies/zoo-gml"))) {
      files = listed.map(Path::toString).toList();
    }
    assertThat(files).hasSize(276);
    for (String file : files) {
      Plan plan = assertProtected(file);
      assertThat(plan.backups().entries())
          .as(file)
          .isLessThanOrEqualTo(2 * plan.routes().entries());
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"ring:64", "torus:8x8", "torus:4x4x4", "fattree:8", "fattree:6,3"})
  void ringsToriAndFatTrees(String network) {
    assertProtected(network);
  }
}
