package frond.cli.verify;

import static frond.cli.Run.frond;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import frond.cli.Run;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class FailuresTest {
  private static Run verify(String words) {
    return frond((Object[]) ("verify " + words).split(" ", -1));
  }

  @Test
  void everyPairOfLinksCutsARing() {
    JsonNode json = verify("ring:5 --failures 2 --json").exits(0).json();

    assertThat(json.at("/failureCheck/sampled").asBoolean()).isFalse();
    assertThat(json.get("failures"))
        .hasSize(5 + 10)
        .filteredOn(failure -> failure.has("links"))
        .allSatisfy(pair -> assertThat(pair.get("cutOffPairs").asInt()).isIn(2 * 4, 2 * 2 * 3))
        .extracting(pair -> pair.get("links"))
        .hasSize(10)
        .doesNotHaveDuplicates();
  }

  @Test
  void aFailedSwitchCutsOffOnlyItsOwnHosts() {
    assertThat(verify("leafspine:3,2,2 --fail switches --json").exits(0).json().get("failures"))
        .extracting(failure -> failure.get("cutOffPairs").asInt())
        .containsExactlyInAnyOrder(0, 0, 18, 18, 18);
  }

  @Test
  void aSampleSaysSoAndFollowsItsSeed() {
    String sample = "ring:8 --failures 2 --sample 5";
    JsonNode json = verify(sample + " --json").json();

    assertThat(verify(sample).out())
        .contains("13 link failures (8 single, 5 double)", "SAMPLE with seed 1: 23 of all 28");
    assertThat(json.at("/failureCheck/sampled").asBoolean()).isTrue();
    assertThat(verify(sample + " --json").json()).isEqualTo(json);
    assertThat(verify(sample + " --json --sample-seed 2").json().get("failures"))
        .hasSize(8 + 5)
        .isNotEqualTo(json.get("failures"));
  }

  @Test
  void mergedShardsAreTheWholeCheck(@TempDir Path folder) throws IOException {
    String check = "mesh:3x3 --classes none --failures 2 --sample 20";
    Path one = Files.writeString(folder.resolve("1"), verify(check + " --json --shard 1/2").out());
    Path two = Files.writeString(folder.resolve("2"), verify(check + " --json --shard 0/2").out());

    assertThat(verify(check + " --shard 1/2").out()).contains("shard 1/2: only 16 of 32 cases");
    assertThat(frond("verify", "--merge", two, one, "--json").exits(1).out())
        .isEqualTo(verify(check + " --json").exits(1).out());
    assertThat(frond("verify", "--merge", one, two).out().lines())
        .containsAll(
            verify(check)
                .out()
                .lines()
                .filter(line -> line.matches("Failures.*|.*SAMPLE.*|.* - .*can deadlock"))
                .toList());
    frond("verify", "--merge", one).isRefused("16 of the check's 32 cases are missing");
    frond("verify", "--merge", one, two, "--failures", 1).isRefused("only files");
    Files.writeString(two, verify(check + " --json --shard 2/2 --sample-seed 2").out());
    frond("verify", "--merge", one, two).isRefused("another check");
    Files.writeString(two, Files.readString(one).substring(0, 500));
    frond("verify", "--merge", one, two).isRefused("cut off");
  }

  @Test
  void refusesBeforeRouting() {
    verify("ring:5 --failures 3").isRefused("0, 1 or 2");
    verify("ring:5 --shard 1/2").isRefused("--failures");
    verify("ring:5 --failures 1 --sample 3").isRefused("--failures 2");
    verify("ring:5 --failures 2 --sample some").isRefused("--sample");
    verify("torus:100x100 --failures 1").isRefused("at most", "20 shards");
    verify("fattree:16 --failures 2 --sample all").isRefused("2,098,176 cases");
    frond("verify").isRefused("INPUT");
  }
}
