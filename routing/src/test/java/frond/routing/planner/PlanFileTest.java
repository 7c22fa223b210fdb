package frond.routing.planner;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.SerializationFeature;
import com.fasterxml.jackson.databind.json.JsonMapper;
import frond.plan.ClassRule;
import frond.plan.Plan;
import frond.plan.Routes;
import frond.plan.Trace;
import frond.plan.file.PlanFile;
import frond.plan.request.Bounds;
import frond.plan.request.BufferModel;
import frond.plan.request.ClassRequest;
import frond.plan.request.ClassScheme;
import frond.plan.request.Goal;
import frond.plan.request.Request;
import frond.plan.request.RoutingRequest;
import frond.plan.request.Scheme;
import frond.plan.testing.RandomPlans;
import frond.topologies.model.Demands;
import frond.topologies.model.Topology;
import frond.topologies.support.BadInputException;
import frond.topologies.support.Progress;
import frond.topologies.testing.SharedData;
import frond.topologies.testing.TestTopologies;
import frond.topologies.text.Source;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

class PlanFileTest {
  /** As format 1 was first released. Every later release must read it. */
  private static final Path RELEASED =
      SharedData.root().resolve("routing/src/test/resources/format-1.plan.json");

  @TempDir Path folder;

  private static Plan read(String text) {
    return PlanFile.read(Source.of("p.json", text)).orElseThrow();
  }

  private static void assertSame(Plan read, Plan written) {
    assertThat(read)
        .usingRecursiveComparison()
        .comparingOnlyFields("scheme", "request")
        .isEqualTo(written);
    assertThat(read.topology().linksDown()).isEqualTo(written.topology().linksDown());
    assertThat(read.classes()).isEqualTo(written.classes());
    assertThat(read.topology().nodes()).isEqualTo(written.topology().nodes());
    assertThat(read.topology().links()).isEqualTo(written.topology().links());
    for (int node = 0; node < read.topology().nodeCount(); node++) {
      assertThat(read.routes().label(node)).isEqualTo(written.routes().label(node));
      assertThat(read.routes().table(node)).isEqualTo(written.routes().table(node));
    }
    for (int channel = 0; channel < read.topology().channelCount(); channel++) {
      assertThat(read.routes().rule(channel)).isEqualTo(written.routes().rule(channel));
    }
  }

  @ParameterizedTest
  @EnumSource(names = {"SHORTEST", "COMPACT", "TREE", "ILS"})
  void everyKindOfPlanReadsBackTheSame(Scheme scheme) {
    Random random = new Random(7);
    Path file = folder.resolve("plan.json");
    for (ClassScheme classes : ClassScheme.values()) {
      for (BufferModel buffers : BufferModel.values()) {
        Topology shape = TestTopologies.connected(random, 1 + random.nextInt(12), 8);
        Plan plan =
            Planner.plan(
                TestTopologies.weighted(shape, random, 3),
                RoutingRequest.of(scheme).withEffort(0),
                ClassRequest.DEFAULT.withScheme(classes).withBuffers(buffers),
                Progress.NONE);
        PlanFile.write(plan, file);
        assertSame(PlanFile.read(file).orElseThrow(), plan);
      }
    }
  }

  @Test
  void requestPortSetsAndLinksDownReadBackTheSame() {
    Random random = new Random(5);
    Path file = folder.resolve("plan.json");
    RoutingRequest routing =
        RoutingRequest.of(Scheme.BOUNDED)
            .withBounds(Bounds.NONE.withMaxEntries(9).withMeanStretch(1.25))
            .withRoot("a \"b\"")
            .withSeed(Long.MIN_VALUE)
            .withEffort(0.125)
            .withGoal(Goal.RULES);
    for (int round = 0; round < 30; round++) {
      Topology topology = RandomPlans.network(random);
      Demands demands =
          topology.nodeCount() > 1 ? new Demands(List.of(new Demands.Demand(1, 0, 0.1))) : null;
      Request request =
          new Request(routing.withDemands(demands), ClassRequest.DEFAULT.withMaxClasses(3));
      Routes routes = RandomPlans.routes(topology, true, 3, random);
      ClassRule rule =
          round % 2 == 0
              ? RandomPlans.turns(topology, 2, random)
              : RandomPlans.levels(routes, 3, random);
      Plan plan = new Plan("mine", request, routes, rule);
      PlanFile.write(plan, file);
      assertSame(PlanFile.read(file).orElseThrow(), plan);
    }
  }

  @Test
  void releasedFormatKeepsItsMeaning() {
    Plan plan = PlanFile.read(RELEASED).orElseThrow();
    Trace trace = Trace.of(plan, 0, 2);
    assertThat(trace.path()).containsExactly(0, 1, 2);
    assertThat(trace.channels().stream().map(plan.topology()::portOut)).containsExactly(0, 2);
    assertThat(trace.classes()).containsExactly(0, 0, 1);
    assertThat(Trace.of(plan, 2, 0).classes()).containsExactly(0, 1, 0);
    assertThat(plan.request().classes())
        .isEqualTo(new ClassRequest(BufferModel.NODE, ClassScheme.FEWEST, 2));
    assertThat(plan.topology().arc(0).weight()).isEqualTo(2.5);
  }

  @Test
  void orderOfMembersAndWindowsHabitsDoNotMatter() throws IOException {
    JsonMapper sorter =
        JsonMapper.builder()
            .enable(
                SerializationFeature.ORDER_MAP_ENTRIES_BY_KEYS, SerializationFeature.INDENT_OUTPUT)
            .build();
    String sorted = sorter.writeValueAsString(sorter.readValue(RELEASED.toFile(), Object.class));
    assertSame(
        read("\uFEFF" + sorted.replace("\n", "\r\n")), PlanFile.read(RELEASED).orElseThrow());
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          "format":1,"scheme" | "format":3,"scheme" | a plan of format 3 needs a newer frond
          "format":1,"scheme" | "format":"one","scheme" | line 1: format should be a whole number
          "c":2} | "c":1.5} | line 8: a label should be a whole number
          "format":1,"scheme" | "scheme" | the plan has no 'format'
          "topology" | "network" | the plan has no 'topology'
          "metric":"cost" | "metric":"time" | line 1: metric is 'time', not one of hops, cost, delay
          "classes" | "clases" | line 14: the plan has the unknown key 'clases'
          "c":["b","b"] | "c":["a","b"] | line 7: the ports of 'c' differ
          "c":2} | "c":1} | line 8: two nodes have the label 1
          ,"c":2} | } | line 8: 'c' has no label
          "c":2} | "d":2} | line 8: the topology has no node 'd'
          "from":1,"to":0,"via":"b" | "from":1,"to":0,"via":"c" | line 10: 'c' is no neighbour of 'a'
          "from":1,"to":0,"via":"b" | "from":1,"via":"b" | line 10: an entry has no 'to'
          "from":1,"to":0,"via":"b" | "from":3,"to":0,"via":"b" | line 10: from
          "from":0,"to":1,"via":"a" | "from":0,"to":0,"via":"a" | line 11: in the table of 'b', two entries hold the label 2
          "via":"c","port":2 | "via":"c" | line 12: several links lead to 'c'
          "via":"c","port":2 | "via":"c","port":0 | line 12: port 0 does not lead to 'c'
          "metric":"cost" | "request":{"maxClasses":0} | line 1: in the request, maxClasses must be at least 1
          "metric":"cost" | "request":{"sheme":"ils"} | there is no setting named 'sheme'
          "metric":"cost" | "down":[3] | line 1: a link should be a whole number from 0 to 2
          "via":"c","port":2 | "via":["c","c"],"port":[2,2] | port 2 is listed twice
          "via":"c","port":2 | "via":["c","c"],"port":[1,2],"weights":[1] | weights need an item for each
          "count":2 | "count":1 | count is 1, but the rule uses 2
          "in":0,"out":2 | "in":0,"out":3 | line 15: 'b' has no port 3
          """)
  void faultIsNamedWithItsLine(String right, String wrong, String message) throws IOException {
    String text = Files.readString(RELEASED);
    assertThat(text).containsOnlyOnce(right);
    assertThatThrownBy(() -> read(text.replace(right, wrong)))
        .isInstanceOf(BadInputException.class)
        .hasMessageStartingWith("p.json: ")
        .hasMessageContaining(message);
  }

  @ParameterizedTest
  @ValueSource(strings = {"$1.0", "\"$1\""})
  void wholeNumbersMayBeRewritten(String spelling) throws IOException {
    String text = Files.readString(RELEASED).replaceAll("(?<=:)(\\d)(?=[,}])", spelling);
    assertSame(read(text), PlanFile.read(RELEASED).orElseThrow());
  }

  @Test
  void planCutOffAnywhereIsRefused() throws IOException {
    String text = Files.readString(RELEASED).strip();
    for (int end = text.indexOf("metric"); end < text.length(); end++) {
      String cut = text.substring(0, end);
      assertThatThrownBy(() -> read(cut)).isInstanceOf(BadInputException.class);
    }
  }

  @Test
  void topologyIsNoPlan() {
    assertThat(PlanFile.read(Source.of("t", "a b\nb c\n"))).isEmpty();
    assertThat(PlanFile.read(Source.of("t", "{\"nodes\":[],\"links\":[]}"))).isEmpty();
  }
}
