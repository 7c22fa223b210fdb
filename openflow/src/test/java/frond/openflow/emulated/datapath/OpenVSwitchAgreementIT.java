package frond.openflow.emulated.datapath;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import frond.topologies.testing.RealPrograms;
import frond.topologies.testing.SharedData;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** Holds the errors that the emulated switches give against those of a real switch. */
class OpenVSwitchAgreementIT {
  @Test
  @Timeout(300)
  void openVSwitchRefusesTheSameRequestsWithTheSameErrors() throws Exception {
    RealPrograms.requireRoot();
    RealPrograms.require("ovs-vswitchd");
    List<BadRequest> shared = BadRequest.all().stream().filter(BadRequest::shared).toList();
    Path root = SharedData.root();
    List<String> command = new ArrayList<>();
    command.add(root.resolve("mininet-scripts/private-network").toString());
    command.add("/usr/bin/python3");
    command.add(root.resolve("openflow/src/test/python/ask_switch.py").toString());
    shared.forEach(bad -> command.add(bad.hex()));

    Process process = new ProcessBuilder(command).redirectErrorStream(true).start();
    List<String> errors =
        new String(process.getInputStream().readAllBytes(), UTF_8).lines().toList();

    assertThat(errors).hasSameSizeAs(shared);
    assertThat(
            IntStream.range(0, shared.size())
                .mapToObj(at -> shared.get(at) + ": " + errors.get(at)))
        .containsExactlyElementsOf(
            shared.stream().map(bad -> bad + ": " + bad.type() + " " + bad.code()).toList());
  }
}
