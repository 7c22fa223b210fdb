package frond.controller.app.fabric;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import frond.plan.file.PlanFile;
import frond.plan.request.Bounds;
import frond.plan.request.ClassRequest;
import frond.plan.request.ClassScheme;
import frond.plan.request.Request;
import frond.plan.request.RoutingRequest;
import frond.plan.request.Scheme;
import frond.routing.planner.Planner;
import frond.topologies.Topologies;
import frond.topologies.model.Metric;
import frond.topologies.support.BadInputException;
import frond.topologies.support.Progress;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ModuleSettingsTest {
  private static ModuleSettings read(Map<String, String> properties) {
    return ModuleSettings.read(properties, note -> {});
  }

  @Test
  void whatIsWrittenReadsBack() {
    Request settings =
        new Request(
            RoutingRequest.of(Scheme.BOUNDED)
                .withMetric(Metric.COST)
                .withRoot("New York")
                .withSeed(5)
                .withEffort(0.5)
                .withBounds(Bounds.NONE.withMaxEntries(3)),
            ClassRequest.DEFAULT.withScheme(ClassScheme.HOPS).withMaxClasses(4));
    InetSocketAddress rest = new InetSocketAddress(InetAddress.getLoopbackAddress(), 8181);
    assertThat(read(ModuleSettings.write(settings, Optional.empty(), rest)))
        .isEqualTo(new ModuleSettings(settings, Optional.empty(), Optional.of(rest)));
    assertThat(read(Map.of()).routing()).isEqualTo(FabricPlanner.withBackups(Request.DEFAULT));
  }

  @Test
  void planSetsTheScheme(@TempDir Path folder) {
    Path file = folder.resolve("plan.json");
    RoutingRequest ils = RoutingRequest.of(Scheme.ILS);
    PlanFile.write(
        Planner.plan(Topologies.get("ring:5"), ils, ClassRequest.DEFAULT, Progress.NONE), file);
    ModuleSettings settings = read(Map.of("plan", file + " "));
    assertThat(settings.routing().routing().scheme()).isEqualTo(Scheme.ILS);
    assertThat(settings.expected().orElseThrow().plan().topology().nodeCount()).isEqualTo(5);
  }

  @ParameterizedTest
  @CsvSource({"scheme,isl", "shceme,ils", "maxClasses,few", "rest,8181", "rest,127.0.0.1"})
  void badSettingIsNamed(String key, String value) {
    assertThatThrownBy(() -> read(Map.of(key, value)))
        .isInstanceOf(BadInputException.class)
        .hasMessageContaining(key);
  }
}
