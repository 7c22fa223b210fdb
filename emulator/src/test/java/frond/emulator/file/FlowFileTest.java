package frond.emulator.file;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import frond.emulator.hardware.Dimensions;
import frond.emulator.hardware.Hardware;
import frond.emulator.hardware.Time;
import frond.emulator.traffic.Flow;
import frond.topologies.support.BadInputException;
import frond.topologies.testing.TestTopologies;
import frond.topologies.text.Source;
import java.nio.file.Path;
import java.util.List;
import java.util.OptionalDouble;
import java.util.OptionalInt;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class FlowFileTest {
  private static final Dimensions NETWORK =
      new Dimensions(TestTopologies.of("a-b b-=c b-#d"), Hardware.DEFAULT);

  private static List<Flow> read(String text) {
    return FlowFile.read(Source.of("flows", text), NETWORK, note -> {}).flows();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "a b 10 1.5ms\nb a 2",
        "\uFEFFSource;Destination;Packets;Start (ms)\r\nA;B;10;1,5\r\n\r\nb;a;2;0\r\n",
        "My flows\nstart_us,to,from,bytes\n1500,b,a,15000\n0,a,b,1501",
        "{\"flows\": [{\"source\": \"a\", \"destination\": \"b\", \"packets\": 1e1, \"start\": \"1500 us\"},"
            + " {\"Source\": \"b\", \"destination\": \"a\", \"bytes\": 3000}]}"
      })
  void everyWayToWriteThemGivesTheSameFlows(String text) {
    assertThat(read(text))
        .containsExactly(
            new Flow(0, 1, 10, 1500 * Time.MICROSECOND, OptionalDouble.empty()), Flow.of(1, 0, 2));
  }

  @Test
  void savedFlowsComeBackExactly(@TempDir Path folder) {
    FlowFile saved =
        new FlowFile(
            List.of(
                new Flow(2, 3, 5_000_000_000L, 123_456_789_012_345L, OptionalDouble.of(1.0 / 3))),
            OptionalInt.of(1));
    saved.write(folder.resolve("flows.json"), NETWORK.topology());
    assertThat(FlowFile.read(Source.of(folder.resolve("flows.json")), NETWORK, note -> {}))
        .isEqualTo(saved);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "a b 1~a x 1 | line 2: test: no node is named 'x'",
        "a b 1~a a 1 | line 2: a flow needs two different nodes",
        "a b 1~a b 1 5 | line 2: the time '5' needs a unit",
        "a b 1~a b 0.5 | line 2: the number of packets '0.5' is not a whole number",
        "a b 1~a b | line 2: a flow needs either",
        "{\"format\": 2} | line 1: the format is 2",
        "{\"flows\": [~{\"sorce\": 1}]} | line 2: a flow has no 'sorce'",
        "{\"flows\": []} | it lists no flow"
      })
  void faultsNameTheirLine(String text, String message) {
    assertThatThrownBy(() -> read(text.replace('~', '\n')))
        .isInstanceOf(BadInputException.class)
        .hasMessageContaining(message);
  }
}
