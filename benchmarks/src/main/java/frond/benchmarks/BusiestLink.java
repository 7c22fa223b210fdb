package frond.benchmarks;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.json.JsonMapper;
import frond.plan.Plan;
import frond.plan.request.ClassRequest;
import frond.plan.request.RoutingRequest;
import frond.plan.request.Scheme;
import frond.routing.judge.Judge;
import frond.routing.path.CoreLinks;
import frond.routing.planner.Planner;
import frond.routing.scheme.Router;
import frond.topologies.Topologies;
import frond.topologies.model.Link;
import frond.topologies.model.LinkProperties;
import frond.topologies.model.Metric;
import frond.topologies.model.Node;
import frond.topologies.model.Topology;
import frond.topologies.support.Progress;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;

/**
 * The scheme {@code balanced} against a linear program's optimum, and its entries against those of
 * {@code compact}. Names and orders are shuffled. It needs Python with SciPy.
 */
public final class BusiestLink {
  private static final Path DATA = Measure.ROOT.resolve("../shared/data").normalize();
  private static final RoutingRequest BALANCED =
      RoutingRequest.of(Scheme.BALANCED).withMetric(Metric.HOPS);
  private static final double MOST_LOAD = 1.05;

  private record Result(double load, double optimum, long entries, long compact, int classes) {
    double overOptimum() {
      return load / optimum;
    }

    double overCompact() {
      return (double) entries / compact;
    }
  }

  private final Writer questions;
  private final BufferedReader answers;

  private BusiestLink(Process solver) {
    questions = solver.outputWriter(UTF_8);
    answers = solver.inputReader(UTF_8);
  }

  public static void main(String[] args) throws IOException {
    Process solver =
        new ProcessBuilder("python3", Measure.ROOT.resolve("benchmarks/optimum.py").toString())
            .redirectError(ProcessBuilder.Redirect.INHERIT)
            .start();
    try {
      new BusiestLink(solver).run();
    } finally {
      solver.destroy();
    }
  }

  private void run() throws IOException {
    family("whole fat trees", 1, 0, "fattree:4,2", "fattree:8,4", "fattree:8,8");
    family("whole leaf-spines", 1, 0, "leafspine:16,8,8", "leafspine:7,3,5");
    family("meshes", 1, 0, "mesh:8x8", "mesh:5x7", "mesh:3x3x4");
    family("tori", 1.6, 0, "torus:8x8", "torus:6x6", "torus:7x7", "torus:5x6", "torus:3x4x6");
    for (int missing : new int[] {1, 3, 10}) {
      family("damaged fat trees", 2.5, missing, "fattree:6,3", "fattree:8,4", "leafspine:16,8,8");
    }
    family("damaged grids", 1.5, 3, "torus:6x6", "mesh:6x6");
    family(
        "random graphs",
        1.5,
        0,
        "random-regular:32,3,1",
        "random-regular:32,4,1",
        "random-regular:64,4,1",
        "random-regular:128,4,1",
        "random-regular:48,6,1");
    family("dense random graphs", 1.5, 0, "random-regular:24,8,1");
    List<Result> zoo = new ArrayList<>();
    for (String row :
        Files.readAllLines(DATA.resolve("table-baseline.tsv")).stream().skip(1).toList()) {
      Path file = DATA.resolve("topologies").resolve(row.split("\t", -1)[0]);
      zoo.add(measure(shuffled(Topologies.get(file.toString()), 0)));
    }
    System.out.printf(
        Locale.ROOT,
        "%d Zoo networks: %,d entries, compact %,d%n",
        zoo.size(),
        zoo.stream().mapToLong(Result::entries).sum(),
        zoo.stream().mapToLong(Result::compact).sum());
    judge("Zoo", zoo, 1.5);
  }

  private void family(String name, double mostEntries, int missing, String... networks)
      throws IOException {
    List<Result> results = new ArrayList<>();
    for (String network : networks) {
      Result result = measure(shuffled(Topologies.get(network), missing));
      System.out.printf(
          Locale.ROOT,
          "%s less %d links: load %.1f, optimum %.1f; %,d entries, compact %,d; classes %d%n",
          network,
          missing,
          result.load(),
          result.optimum(),
          result.entries(),
          result.compact(),
          result.classes());
      results.add(result);
    }
    judge(name, results, mostEntries);
  }

  private static void judge(String name, List<Result> results, double mostEntries) {
    Measure.atMost(
        name + ", load over the optimum",
        results.stream().mapToDouble(Result::overOptimum).max().orElseThrow(),
        MOST_LOAD);
    Measure.atMost(
        name + ", entries over compact's",
        results.stream().mapToDouble(Result::overCompact).max().orElseThrow(),
        mostEntries);
  }

  private Result measure(Topology topology) throws IOException {
    Router router = new Router(topology, BALANCED, Progress.NONE);
    Plan plan =
        Planner.plan(router.routes(Scheme.BALANCED), BALANCED, ClassRequest.DEFAULT, Progress.NONE);
    return new Result(
        Judge.judge(plan, Progress.NONE).load().busiest(),
        optimum(topology),
        plan.routes().entries(),
        router.routes(Scheme.COMPACT).entries(),
        plan.classes().count());
  }

  private double optimum(Topology topology) throws IOException {
    int[] endpoints = new int[topology.nodeCount()];
    for (int node : topology.endpoints()) {
      endpoints[topology.isHost(node) ? topology.neighbour(node, 0) : node]++;
    }
    double[] speeds = LinkProperties.bandwidths(topology);
    int[] core = IntStream.range(0, speeds.length).filter(CoreLinks.channels(topology)).toArray();
    double fastest =
        Arrays.stream(core).mapToDouble(channel -> speeds[channel]).max().orElseThrow();
    List<List<Number>> channels =
        Arrays.stream(core)
            .mapToObj(
                c ->
                    List.<Number>of(
                        topology.tail(c),
                        topology.head(c),
                        speeds[c] > 0 ? speeds[c] / fastest : 1))
            .toList();
    questions.write(
        new JsonMapper().writeValueAsString(Map.of("endpoints", endpoints, "channels", channels))
            + "\n");
    questions.flush();
    String answer = answers.readLine();
    if (answer == null) {
      throw new IOException("the solver ended without an answer");
    }
    return Double.parseDouble(answer);
  }

  /** With other names and orders, and without so many of the links between switches. */
  private static Topology shuffled(Topology topology, int missing) {
    Random random = new Random(missing);
    List<Integer> order =
        new ArrayList<>(IntStream.range(0, topology.nodeCount()).boxed().toList());
    Collections.shuffle(order, random);
    List<Node> nodes =
        IntStream.range(0, order.size())
            .mapToObj(
                n -> topology.isHost(order.get(n)) ? Node.ofHost("h" + n) : Node.ofSwitch("s" + n))
            .toList();
    List<Link> links = new ArrayList<>(topology.links());
    Collections.shuffle(links, random);
    links.stream()
        .filter(link -> !topology.isHost(link.a().node()) && !topology.isHost(link.b().node()))
        .limit(missing)
        .toList()
        .forEach(links::remove);
    links.replaceAll(
        link ->
            Link.between(
                order.indexOf(link.a().node()),
                order.indexOf(link.b().node()),
                link.forward(),
                link.backward()));
    return new Topology(topology.name(), nodes, links);
  }
}
