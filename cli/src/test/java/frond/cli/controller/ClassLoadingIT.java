package frond.cli.controller;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import frond.topologies.testing.SharedData;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** OpenFlowJ takes half a second to load, which only a command that speaks OpenFlow should pay. */
class ClassLoadingIT {
  @ParameterizedTest
  @ValueSource(
      strings = {"--help", "route ring:4", "export-flows ring:4", "mininet ring:4 --layout"})
  void otherCommandsLoadNeitherOpenFlowJNorNetty(String line) throws IOException {
    List<String> command = new ArrayList<>(List.of(SharedData.root().resolve("frond").toString()));
    command.addAll(List.of(line.split(" ", -1)));
    ProcessBuilder builder = new ProcessBuilder(command).redirectErrorStream(true);
    builder.environment().put("FROND_JAVA_OPTS", "-Xlog:class+load");
    String loaded = new String(builder.start().getInputStream().readAllBytes(), UTF_8);
    assertThat(loaded.lines()).anyMatch(each -> each.contains(" frond.cli.Frond "));
    assertThat(loaded.lines())
        .noneMatch(each -> each.matches(".* (org.projectfloodlight|io.netty)\\..*"));
  }
}
