package frond.protocols.deadlock;

import frond.protocols.deadlock.detection.Detection;
import frond.protocols.deadlock.detection.Reporting;
import frond.protocols.deadlock.workload.Workload;
import frond.protocols.deadlock.workload.Workloads;
import frond.topologies.text.Source;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;

/** Workloads and settings for tests. */
final class Samples {
  /** A method with the choices that it leaves open. */
  record Variant(Method method, Reporting reporting) {
    Detection options(boolean recover) {
      Detection usual = Detection.DEFAULT;
      return new Detection(recover, reporting, usual.period(), false, usual.fanout());
    }

    Measurement run(Workload workload, boolean recover, long seed) {
      return Measurement.of(workload, method, options(recover), seed);
    }
  }

  private Samples() {}

  static Stream<Variant> all() {
    return Stream.concat(
        Arrays.stream(Method.values()).map(method -> new Variant(method, Reporting.CHANGE)),
        Stream.of(Reporting.PERIODIC, Reporting.REQUEST)
            .map(reporting -> new Variant(Method.CENTRALIZED, reporting)));
  }

  static Stream<Variant> detectors() {
    return all().filter(variant -> variant.method().detects());
  }

  static Workload named(String spec) {
    return Workloads.load(spec, note -> {});
  }

  static Workload of(String text) {
    return Workloads.read(Source.of("sample", text), note -> {});
  }

  /** A crowded script with early releases, locks taken again, and requests for several at once. */
  static Workload script(long seed, boolean withChoices) {
    Random random = new Random(seed);
    int sites = 1 + random.nextInt(4);
    int resources = 2 + random.nextInt(6);
    StringBuilder text = new StringBuilder();
    for (int t = 2 + random.nextInt(7); t > 0; t--) {
      String name = "T" + t + "@S" + random.nextInt(sites);
      int time = random.nextInt(100);
      text.append("%s %s priority %s\n".formatted(time, name, random.nextInt(3)));
      List<Integer> held = new ArrayList<>();
      for (int step = 0; step < 7; step++) {
        int resource = random.nextInt(resources);
        String action = withChoices && random.nextBoolean() ? "any" : "lock";
        if (held.remove(Integer.valueOf(resource))) {
          action = "unlock";
        } else {
          held.add(resource);
        }
        text.append("%s %s %s R%s@S%s\n".formatted(time, name, action, resource, resource % sites));
        time += random.nextBoolean() ? 0 : random.nextInt(80);
      }
    }
    return of(text.toString());
  }
}
