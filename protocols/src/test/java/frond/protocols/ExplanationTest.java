package frond.protocols;

import static org.assertj.core.api.Assertions.assertThat;

import frond.protocols.api.Algorithm;
import frond.protocols.api.Input;
import frond.protocols.api.Scenario;
import frond.protocols.api.Trial;
import frond.protocols.check.Checker;
import frond.protocols.check.Outcome;
import frond.protocols.runtime.Actor;
import frond.protocols.runtime.Kind;
import frond.protocols.runtime.Network;
import frond.protocols.runtime.Notation;
import frond.protocols.runtime.Outbox;
import frond.protocols.runtime.Step;
import frond.protocols.runtime.Variables;
import frond.protocols.testing.Checks;
import frond.topologies.model.Topology;
import frond.topologies.testing.TestTopologies;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jgrapht.alg.shortestpath.FloydWarshallShortestPaths;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.FieldSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Holds reasons and variables against what can be worked out from the messages alone. */
class ExplanationTest {
  private static final String NUMBER = "(-?\\d+|-?∞)";
  private static final Pattern COMPARISON =
      Pattern.compile(
          NUMBER
              + " (<|>|equals|is not above|is not below) (?:[\\w\\[\\]-]+ = |its own )?"
              + NUMBER);
  private static final Pattern QUOTED_VARIABLE =
      Pattern.compile("([A-Za-z][\\w\\[\\]-]*) = " + NUMBER);

  /** A step, with all the variables of its node on both sides of it. */
  private record Seen(Step step, Map<String, String> before, Map<String, String> after) {
    boolean gets(String prefix) {
      return step.kind() == Kind.RECEIVE && step.message().startsWith(prefix);
    }

    long sends(String prefix) {
      return step.sends().stream().filter(send -> send.message().startsWith(prefix)).count();
    }

    String reason() {
      return step.explanation().get(0);
    }
  }

  static Stream<Algorithm> algorithms() {
    return Algorithm.all().stream();
  }

  private static Outcome explained(Checks checks, long seed) {
    return checks.checker().explaining().run(seed, Checker.LONGEST_TRACE);
  }

  private static List<Seen> seen(Outcome run) {
    Map<String, Map<String, String>> latest = new HashMap<>();
    List<Seen> all = new ArrayList<>();
    for (Step step : run.steps()) {
      Map<String, String> before =
          latest.getOrDefault(
              step.node(), run.initialVariables().get(run.nodes().indexOf(step.node())));
      Map<String, String> after = new HashMap<>(before);
      after.putAll(step.variables());
      latest.put(step.node(), after);
      all.add(new Seen(step, before, after));
    }
    return all;
  }

  /** Inputs and faults that lead an algorithm into its rarer branches. */
  private static Checks busy(Algorithm algorithm, int seed) {
    String name = algorithm.name();
    if (!algorithm.readsTopology()) {
      return Checks.of(name, "workload:transactions=12,resources=6,gap=30,seed=" + seed);
    }
    Checks checks = Checks.of(name, Checks.randomNetwork(seed));
    return switch (name) {
      case "bully", "netchange" -> checks.recoveringFrom(Kind.CRASH, "random");
      case "lelann-mutex-tolerant" -> checks.suffering(Kind.CRASH, "random").duplicating(3);
      case "misra" -> checks.losing(1);
      default -> checks;
    };
  }

  @ParameterizedTest
  @MethodSource("algorithms")
  void everyMessageGetsAReasonAndTheRunStaysTheSame(Algorithm algorithm) {
    for (int seed = 1; seed <= 6; seed++) {
      Checks checks = busy(algorithm, seed);
      Outcome run = explained(checks, seed);
      assertThat(run.steps().stream().map(Step::unexplained).toList())
          .isEqualTo(checks.passes(seed).steps());
      for (Seen each : seen(run)) {
        if (each.gets("")) {
          assertThat(each.step().explanation()).as("%s", each.step()).isNotEmpty();
          assertThat(each.after()).as("%s", each.step()).isNotEmpty();
        }
        if (algorithm.readsTopology() && !each.step().explanation().isEmpty()) {
          assertTrueOf(each);
        }
      }
    }
  }

  /** What a reason compares is as it says, and a variable that it quotes had that value. */
  private static void assertTrueOf(Seen seen) {
    Matcher claim = COMPARISON.matcher(String.join("\n", seen.step().explanation()));
    while (claim.find()) {
      Set<Integer> allowed =
          switch (claim.group(2)) {
            case "<" -> Set.of(-1);
            case ">" -> Set.of(1);
            case "equals" -> Set.of(0);
            case "is not above" -> Set.of(-1, 0);
            default -> Set.of(0, 1);
          };
      assertThat(Double.compare(number(claim.group(1)), number(claim.group(3))))
          .as("%s", seen)
          .isIn(allowed);
    }
    Matcher quoted = QUOTED_VARIABLE.matcher(seen.reason());
    while (quoted.find()) {
      assertThat(seen.before().getOrDefault(quoted.group(1), "∞"))
          .as("%s", seen)
          .isEqualTo(quoted.group(2));
    }
  }

  private static double number(String text) {
    return Double.parseDouble(text.replace("∞", "Infinity"));
  }

  private static long firstNumber(String message) {
    return Long.parseLong(message.replaceAll("^\\D*(\\d+).*", "$1"));
  }

  @Test
  void chandyMisraAgreesWithTheTextbookRunOnTheSameMessages() {
    int ties = 0;
    for (int seed = 1; seed <= 40; seed++) {
      List<Seen> run = seen(explained(Checks.of("chandy-misra", Checks.randomNetwork(seed)), seed));
      Map<String, long[]> routes = new HashMap<>(); // each node's distance, and its hops
      Map<String, String> pred = new HashMap<>();
      Map<String, Long> num = new HashMap<>();
      int[] hops = new int[run.size()];
      routes.put(run.get(0).step().node(), new long[2]);
      for (int at = 0; at < run.size(); at++) {
        Seen each = run.get(at);
        String node = each.step().node();
        if (each.gets("length")) {
          hops[at] = hops[each.step().cause()] + 1;
          long[] offer = {firstNumber(each.step().message()), hops[at]};
          long[] old = routes.getOrDefault(node, new long[] {Long.MAX_VALUE});
          boolean better = Arrays.compare(offer, old) < 0;
          assertThat(each.reason())
              .startsWith((better ? "takes it: " : "ignores it: ") + offer[0] + " ");
          if (better) {
            ties += offer[0] == old[0] ? 1 : 0;
            assertThat(each.reason().endsWith("over fewer hops")).isEqualTo(offer[0] == old[0]);
            routes.put(node, offer);
            pred.put(node, each.step().peer());
          }
        }
        num.merge(node, each.sends("length") - (each.gets("ack") ? 1 : 0), Long::sum);
        assertThat(each.step().variables())
            .isEqualTo(
                Map.of(
                    "d",
                    "" + routes.get(node)[0],
                    "pred",
                    pred.getOrDefault(node, "-"),
                    "num",
                    "" + num.get(node)));
      }
    }
    assertThat(ties).as("lengths that won by their hops alone").isPositive();
  }

  @ParameterizedTest
  @ValueSource(strings = {"toueg", "netchange"})
  void changesOfATableAddUpToTheTrueDistances(String name) {
    for (int seed = 1; seed <= 10; seed++) {
      Topology topology = Checks.randomNetwork(seed);
      var truth = new FloydWarshallShortestPaths<>(Checks.graphOf(topology));
      Map<String, Map<String, String>> last = new HashMap<>();
      seen(explained(Checks.of(name, topology), seed))
          .forEach(each -> last.put(each.step().node(), each.after()));
      for (int from = 0; from < topology.nodeCount(); from++) {
        for (int to = 0; to < topology.nodeCount(); to++) {
          assertThat(
                  number(last.get(topology.nodeName(from)).get("D[" + topology.nodeName(to) + "]")))
              .isEqualTo(truth.getPathWeight(from, to));
        }
      }
    }
  }

  @ParameterizedTest
  @CsvSource({
    "dijkstra-scholten, deficit, work, Signal",
    "safra, counter, work, work",
    "ricart-agrawala, awaited, Request, Reply",
    "push-relabel, unanswered, push, accept refuse"
  })
  void countersAreWhatWasSentLessWhatWasAnswered(
      String name, String variable, String sent, String answers) {
    Map<String, Long> open = new HashMap<>();
    for (Seen each : seen(explained(Checks.of(name, Checks.randomNetwork(3)), 3))) {
      long answered = Stream.of(answers.split(" ", -1)).filter(each::gets).count();
      long count = open.merge(each.step().node(), each.sends(sent) - answered, Long::sum);
      assertThat(each.after()).containsEntry(variable, "" + count);
    }
    assertThat(open).hasSizeGreaterThan(1);
  }

  @ParameterizedTest
  @CsvSource({
    "chang-roberts, Candidate, passes it on, Candidate",
    "hirschberg-sinclair, Probe, replies, Reply",
    "ricart-agrawala, Request, replies, Reply",
    "push-relabel, push, accepts, accept",
    "bully, ELECTION, answers, ANSWER",
    "ghs, Test, accepts, Accept"
  })
  void reasonTellsWhatTheNodeThenDoes(String name, String message, String verdict, String answer) {
    List<Seen> arrivals =
        IntStream.rangeClosed(1, 6)
            .mapToObj(seed -> seen(explained(Checks.of(name, Checks.randomNetwork(seed)), seed)))
            .flatMap(List::stream)
            .filter(each -> each.gets(message))
            .toList();
    assertThat(arrivals)
        .allMatch(each -> each.reason().startsWith(verdict) == (each.sends(answer) > 0))
        .anyMatch(each -> each.reason().startsWith(verdict))
        .anyMatch(each -> !each.reason().startsWith(verdict));
  }

  @ParameterizedTest
  @ValueSource(strings = {"echo", "tarry", "dfs"})
  void parentIsWhoeverCameFirst(String name) {
    List<Seen> run = seen(explained(Checks.of(name, Checks.randomNetwork(3)), 3));
    Map<String, String> first = new HashMap<>(Map.of(run.get(0).step().node(), "-"));
    for (Seen each : run) {
      first.putIfAbsent(each.step().node(), each.step().peer());
      assertThat(each.after()).containsEntry("parent", first.get(each.step().node()));
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"wait-die", "banker", "centralized", "message-wait"})
  void lockTablesShowWhomTheLastGrantWentTo(String name) {
    Pattern grant = Pattern.compile("grant\\((\\w+), (\\w+)\\)");
    int grants = 0;
    for (Seen each : seen(explained(Checks.of(name, "workload:transactions=12,resources=6"), 1))) {
      for (Step.Send send : each.step().sends()) {
        Matcher sent = grant.matcher(send.message());
        if (sent.matches()) {
          grants++;
          assertThat(each.after()).containsEntry("Locked_by[" + sent.group(2) + "]", sent.group(1));
        }
      }
    }
    assertThat(grants).isGreaterThan(10);
  }

  @Test
  void nothingIsPutIntoWordsUnlessAsked() {
    List<String> asked = new ArrayList<>();
    Actor<String> actor =
        new Actor<>() {
          @Override
          public void start(Outbox<String> out) {
            out.send(Network.NEXT, "hello");
          }

          @Override
          public void receive(int port, String message, Outbox<String> out) {
            out.explain(say -> "" + asked.add("reason"));
          }

          @Override
          public void describe(Variables variables, Notation say) {
            asked.add("variables");
          }
        };
    Scenario scenario = seed -> new Trial<>(Network.ring(List.of("a")), List.of(actor));
    Checks any = Checks.of("echo", "ring:3");
    Checker checker = new Checker(any.algorithm(), scenario, any.environment());
    assertThat(checker.run(1, 100).steps()).hasSize(2);
    assertThat(checker.explaining().run(1).passed()).isTrue();
    assertThat(asked).isEmpty();
    checker.explaining().run(1, 100);
    assertThat(asked).contains("reason", "variables");
  }

  @ParameterizedTest
  @FieldSource("frond.protocols.EveryAlgorithmTest#NAMES")
  void runOnANetworkInTwoPartsSaysWhatItLeavesOut(String name) {
    Algorithm algorithm = Checks.of(name, "ring:3").algorithm();
    Input split = Input.of(TestTopologies.of("x-y y-z a-b"));
    Input whole = Input.of(TestTopologies.of("x-y y-z a-b b-x"));
    algorithm.read(split);
    algorithm.read(whole);
    String expected =
        switch (name) {
          case "toueg", "netchange" -> "Left out: 12 of the 20 ordered pairs";
          case "ghs" -> "in 2 parts";
          default -> "Left out: a, b, since";
        };
    assertThat(split.leftOut()).singleElement().asString().contains(expected);
    assertThat(whole.leftOut()).isEmpty();
  }
}
