package frond.cli.options;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import frond.plan.Routes;
import frond.routing.foreign.opensm.SubnetFiles.Part;
import frond.topologies.model.Topology;
import frond.topologies.testing.Reading;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.OptionalInt;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ForeignTablesTest {
  private static final Topology STAR = Reading.read("s h1\ns h2\n");

  @TempDir Path folder;

  @Test
  void theContentTellsWhichToolWroteAFile() throws IOException {
    assertThat(read("# s\nactions=output:2\n").port(0, 2)).isEqualTo(1);
    assertThatThrownBy(() -> read("dump_ucast_routes: Switch 0x00000000000000a0\n"))
        .hasMessageContaining("GUID");
    assertThatThrownBy(() -> read("s h1\n")).hasMessageContaining("is not opensm-lfts.dump");
  }

  private Routes read(String text) throws IOException {
    Path file = Files.writeString(folder.resolve("tables"), text);
    return new ForeignTables(Map.of(Part.TABLES, file), false, OptionalInt.empty())
        .read(STAR, note -> {})
        .routes();
  }
}
