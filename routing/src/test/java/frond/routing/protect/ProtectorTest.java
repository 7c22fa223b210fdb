package frond.routing.protect;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import frond.plan.Backups;
import frond.plan.Buffer;
import frond.plan.ClassRule;
import frond.plan.IntervalTable;
import frond.plan.Plan;
import frond.plan.Routes;
import frond.plan.Trace;
import frond.plan.request.BufferModel;
import frond.plan.request.ClassRequest;
import frond.plan.request.ClassScheme;
import frond.plan.request.Protection;
import frond.plan.request.RoutingRequest;
import frond.plan.request.Scheme;
import frond.plan.testing.RandomPlans;
import frond.plan.verify.BackupVerdict;
import frond.plan.verify.Changeover;
import frond.plan.verify.Verification;
import frond.plan.verify.Verifier;
import frond.routing.planner.Planner;
import frond.routing.planner.Replanner;
import frond.routing.prefix.PrefixRule;
import frond.routing.prefix.PrefixTables;
import frond.topologies.Topologies;
import frond.topologies.model.Metric;
import frond.topologies.model.Topology;
import frond.topologies.support.BadInputException;
import frond.topologies.support.Progress;
import frond.topologies.testing.TestTopologies;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ProtectorTest {
  static final ClassRequest PROTECTED = ClassRequest.DEFAULT.withProtection(Protection.LINKS);

  private static Plan plan(Topology topology, Scheme scheme, ClassRequest classes) {
    return Planner.plan(topology, RoutingRequest.of(scheme).withEffort(0), classes, Progress.NONE);
  }

  /** Random routes, with hosts, sets of ports, one-way links and links that are down by turns. */
  private static Plan random(Topology topology, ClassRequest classes, Random random) {
    Routes routes = RandomPlans.routes(topology, random.nextBoolean(), 0, random);
    Plan bare = new Plan("", Metric.HOPS, routes, BufferModel.LINK, new ClassRule.Single());
    return Planner.reclassed(bare, classes, Progress.NONE);
  }

  private static ClassRequest anyClasses(Random random) {
    ClassScheme[] schemes = {ClassScheme.HOPS, ClassScheme.STRUCTURED, ClassScheme.DESTINATION};
    return PROTECTED
        .withBuffers(random.nextInt(3) == 0 ? BufferModel.NODE : BufferModel.LINK)
        .withScheme(random.nextBoolean() ? ClassScheme.FEWEST : schemes[random.nextInt(3)]);
  }

  static void assertProtected(Plan plan) {
    NaiveWalk walk = new NaiveWalk(plan, plan.topology().hasHosts());
    assertThat(walk.unserved()).as(plan.topology().name()).isEmpty();
    assertThat(walk.cyclicLinks()).as(plan.topology().name()).isEmpty();
    assertThat(Verifier.verify(plan, Progress.NONE).passed()).as(plan.topology().name()).isTrue();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = ' ',
      value = {
        "ring:4 COMPACT", "ring:17 COMPACT", "torus:5x7 COMPACT", "torus:4x4 BALANCED",
        "fattree:4,2 COMPACT", "fattree:4,2 ECMP", "fattree:4,2 BALANCED", "fattree:4 SHORTEST",
        "leafspine:4,2,2 ECMP", "abilene TREE", "abilene ILS", "abilene UPDOWN"
      })
  void oneMoreClassProtectsEveryLink(String network, Scheme scheme) {
    Plan plan = plan(Topologies.get(network), scheme, PROTECTED);

    assertProtected(plan);
    assertThat(plan.laneCount()).isLessThanOrEqualTo(plan.classes().count() + 1);
  }

  @Test
  void anyRoutesOnTwoWayLinksAreProtectedUnderAnyClasses() {
    Random random = new Random(1);
    for (int run = 0; run < 100; run++) {
      Topology topology =
          TestTopologies.connected(random, 3 + random.nextInt(12), random.nextInt(9));
      assertProtected(random(topology, anyClasses(random), random));
    }
  }

  /** With any lanes, and in half of the runs any tables. */
  private static Plan damaged(Plan plan, Random random) {
    Topology topology = plan.topology();
    List<IntervalTable> tables = new ArrayList<>(plan.backups().tables());
    int[] labels = IntStream.range(0, topology.nodeCount()).toArray();
    for (int faults = random.nextBoolean() ? 0 : 1 + random.nextInt(labels.length);
        faults > 0;
        faults--) {
      int node = random.nextInt(labels.length);
      int[] ports = random.ints(labels.length, -1, topology.degree(node)).toArray();
      tables.set(node, IntervalTable.cutAt(labels, ports));
    }
    List<Integer> lanes =
        random
            .ints(plan.backups().stages().count(), 0, plan.classes().count() + 1)
            .boxed()
            .toList();
    return plan.withBackups(new Backups(tables, plan.backups().stages(), lanes));
  }

  @Test
  void verifierAgreesWithTheNaiveWalkOnDamagedBackups() {
    Random random = new Random(2);
    int lossy = 0;
    int cyclic = 0;
    for (int run = 0; run < 300; run++) {
      ClassRequest classes = anyClasses(random).withScheme(ClassScheme.FEWEST);
      Plan plan = damaged(random(RandomPlans.network(random), classes, random), random);
      NaiveWalk walk = new NaiveWalk(plan, true);

      BackupVerdict verdict = Verifier.verify(plan, Progress.NONE).backups();

      assertThat(
              verdict.unserved().stream()
                  .collect(
                      Collectors.toMap(
                          BackupVerdict.Unserved::link, BackupVerdict.Unserved::pairs)))
          .as("run %d", run)
          .isEqualTo(walk.unserved());
      assertThat(verdict.cyclic()).as("run %d", run).isEqualTo(walk.cyclicLinks());
      verdict.cycle().forEach(step -> assertHolds(plan, verdict.cyclic().get(0), step));
      lossy += verdict.unserved().isEmpty() ? 0 : 1;
      cyclic += verdict.cyclic().isEmpty() ? 0 : 1;
    }
    assertThat(List.of(lossy, cyclic)).allMatch(count -> count > 30 && count < 270);
  }

  private static void assertHolds(Plan plan, int link, BackupVerdict.Step step) {
    Plan followed =
        plan.withLinksDown(any -> plan.topology().isDown(any) || (step.diverted() && any == link));
    Buffer held = step.cause().buffer();
    assertThat(
            Trace.every(followed, step.cause().flow().source(), step.cause().flow().destination()))
        .anyMatch(
            trace ->
                IntStream.range(0, trace.path().size())
                    .anyMatch(
                        at ->
                            trace.path().get(at) == held.node()
                                && trace.classes().get(at) == held.lane()));
  }

  @Test
  void noFailuresAndNoBackupTablesMakeALoop() {
    Random random = new Random(3);
    int diverted = 0;
    for (int run = 0; run < 150; run++) {
      Topology topology =
          TestTopologies.connected(random, 4 + random.nextInt(8), 2 + random.nextInt(8));
      List<Integer> down =
          random.ints(2 + random.nextInt(2), 0, topology.linkCount()).boxed().toList();
      Plan plan =
          damaged(random(topology, PROTECTED, random), random).withLinksDown(down::contains);
      for (int source : topology.endpoints()) {
        for (int destination : topology.endpoints()) {
          Trace worst = Trace.of(plan, source, destination);
          assertThat(worst.outcome()).isNotEqualTo(Trace.Outcome.LOOP);
          diverted += worst.path().stream().distinct().count() < worst.path().size() ? 1 : 0;
        }
      }
    }
    assertThat(diverted).as("packets that turned back").isGreaterThan(100);
  }

  @Test
  void repairsAreProtectedAndSafeBesideThePacketsOnBackups() {
    Random random = new Random(4);
    for (int run = 0; run < 60; run++) {
      Topology topology =
          TestTopologies.connected(random, 5 + random.nextInt(10), 3 + random.nextInt(8));
      Plan plan = plan(topology, Scheme.COMPACT, PROTECTED);
      int link = random.nextInt(topology.linkCount());

      Replanner.Repair repair =
          new Replanner(plan).replan(List.of(plan), any -> any == link, Progress.NONE);

      assertThat(repair.plan().isProtected()).isTrue();
      assertProtected(repair.plan());
      assertThat(repair.overlapIsSafe()).isTrue();
      assertThat(
              new NaiveWalk(plan, false)
                  .isCyclic(List.of(link), List.of(new NaiveWalk(repair.plan(), false))))
          .isFalse();
    }
  }

  @Test
  void changeoverCountsThePacketsOnBackups() {
    Plan plan =
        plan(Topologies.get("ring:4"), Scheme.COMPACT, PROTECTED.withScheme(ClassScheme.NONE));
    int link = Verifier.verify(plan, Progress.NONE).backups().cyclic().get(0);
    Plan next = new Replanner(plan).replan(List.of(), any -> any == link, Progress.NONE).plan();

    assertThat(Changeover.cycle(plan.withBackups(Backups.NONE), next, Progress.NONE)).isEmpty();
    assertThat(Changeover.cycle(plan, next, Progress.NONE)).anyMatch(Changeover.Step::old);
  }

  @Test
  void limitOnClassesCoversTheBackups() {
    Topology torus = Topologies.get("torus:6x6");

    Plan plan = plan(torus, Scheme.COMPACT, PROTECTED.withMaxClasses(2));

    assertThat(plan.laneCount()).isEqualTo(2);
    assertThat(plan.request().classes().maxClasses()).isEqualTo(2);
    assertProtected(plan);
    assertThatThrownBy(() -> plan(torus, Scheme.COMPACT, PROTECTED.withMaxClasses(1)))
        .isInstanceOf(BadInputException.class)
        .hasMessageContaining("`protect` links needs 2 classes");
  }

  @Test
  void backupsLeadThroughASwitchThatHadNoEntries() {
    Topology topology = TestTopologies.of("Ha-l Hb-m l-s m-s l-t m-t");
    Plan whole = plan(topology, Scheme.TREE, ClassRequest.DEFAULT);
    Routes full = whole.routes();
    int spare = Trace.of(whole, 0, 2).path().contains(4) ? 5 : 4;
    Routes routes =
        full.withTables(
            IntStream.range(0, topology.nodeCount())
                .mapToObj(node -> node == spare ? IntervalTable.EMPTY : full.table(node))
                .toList());

    assertProtected(Planner.plan(routes, RoutingRequest.of(Scheme.TREE), PROTECTED, Progress.NONE));
  }

  /** Its switch has no way round, and the host is not told. */
  @Test
  void pairJoinedOnlyByTheSourcesOtherLinkIsAFinding() {
    Plan plan = plan(TestTopologies.of("Ha-s Hb-s Ha-t Hb-t"), Scheme.SHORTEST, PROTECTED);

    Verification verification = Verifier.verify(plan, Progress.NONE);

    assertThat(verification.delivers()).isTrue();
    assertThat(verification.backups().unserved()).isNotEmpty();
    assertThat(verification.passed()).isFalse();
  }

  @Test
  void prefixRulesGiveTheBackupsPorts() {
    Plan plan = plan(Topologies.get("geant2001"), Scheme.COMPACT, PROTECTED);
    PrefixTables prefixes = PrefixTables.of(plan.routes());
    for (int node = 0; node < plan.topology().nodeCount(); node++) {
      IntervalTable table = plan.backups().table(node);
      List<PrefixRule> rules = prefixes.backupRules(table);
      for (int destination : plan.topology().endpoints()) {
        assertThat(
                rules.stream()
                    .filter(rule -> rule.matches(prefixes.address(destination)))
                    .findFirst()
                    .map(PrefixRule::action)
                    .orElse(PrefixRule.DROP))
            .isEqualTo(table.lookup(plan.routes().label(destination)));
      }
    }
  }

  /** On a ring of five, a packet that meets the failure after one hop goes 1 + 4 hops for 3. */
  @Test
  void stretchIsOverTheLeastCostWithoutTheLink() {
    Plan plan = plan(Topologies.get("ring:5"), Scheme.COMPACT, PROTECTED);

    BackupStretch stretch = BackupStretch.of(plan, Metric.HOPS);

    assertThat(stretch.max()).isEqualTo(5.0 / 3);
    assertThat(stretch.mean()).isCloseTo((1 + 1 + 5.0 / 3) / 3, within(1e-9));
  }
}
