package frond.emulator.sweep;

import static java.nio.charset.StandardCharsets.UTF_8;

import frond.emulator.Settings;
import frond.emulator.hardware.Dimensions;
import frond.emulator.hardware.Spread;
import frond.emulator.sweep.Sweep.Variant;
import frond.plan.IntervalTable;
import frond.plan.Plan;
import frond.plan.Turns;
import frond.topologies.infiniband.Address;
import frond.topologies.model.Node;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;

/**
 * A short name for all that decides a sweep's results. It has no path in it, so shards agree.
 * Stored sweeps resume only while the text that is hashed stays as it was, and that includes the
 * names in each record's {@code toString}.
 */
public final class Fingerprint {
  private static final int BYTES = 8;

  private final MessageDigest digest;

  private Fingerprint() {
    try {
      digest = MessageDigest.getInstance("SHA-256");
    } catch (NoSuchAlgorithmException e) {
      throw new IllegalStateException("every Java has SHA-256", e);
    }
  }

  static String of(List<Variant> variants, List<Double> loads, List<Long> seeds) {
    Fingerprint print = new Fingerprint();
    print.add(loads, seeds);
    for (Variant variant : variants) {
      Settings settings = variant.settings();
      print.add(variant.classRule(), variant.trafficKey());
      print.add(settings.hardware(), settings.window(), settings.recovery());
      print.add(settings.failures().incidents());
      print.add(settings.failures().rerouteAfter().stream().boxed().findFirst());
      if (settings.spread() != Spread.FLOW) {
        print.add(settings.spread());
      }
      print.addPlan(variant.plan());
      print.addLoadUnit(new Dimensions(variant.plan().topology(), settings.hardware()));
    }
    return print.text();
  }

  /** The same for other work on a plan, given what else decides its results. */
  public static String of(Plan plan, Object... settings) {
    Fingerprint print = new Fingerprint();
    print.add(settings);
    print.addPlan(plan);
    return print.text();
  }

  private String text() {
    return HexFormat.of().formatHex(digest.digest(), 0, BYTES);
  }

  /** Release 0.1.0 counted load in the slowest link, so some of its sweeps must not be resumed. */
  private void addLoadUnit(Dimensions dimensions) {
    double slowest = dimensions.slowestPacketTime();
    if (Arrays.stream(dimensions.topology().endpoints())
        .anyMatch(node -> dimensions.packetTime(node) != slowest)) {
      add("load by own link");
    }
  }

  private void addPlan(Plan plan) {
    add(plan.scheme(), plan.buffers());
    add(plan.classes() instanceof Turns turns ? turns.turns() : plan.classes());
    if (plan.isProtected()) {
      add(plan.backups().lanes(), plan.backups().stages().turns());
      plan.backups().tables().forEach(table -> add(textOf(table)));
    }
    plan.topology().links().forEach(this::add);
    plan.topology().linksDown().stream().forEach(link -> add("down", link));
    for (int node = 0; node < plan.topology().nodeCount(); node++) {
      add(
          bare(plan.topology().node(node)),
          plan.routes().label(node),
          textOf(plan.routes().table(node)));
    }
  }

  /**
   * Without an adapter's GUID, which changes no run and which stored sweeps were printed without.
   */
  private static Node bare(Node node) {
    Map<String, String> attributes = new HashMap<>(node.attributes());
    attributes.remove(Address.ADAPTER_GUID);
    return new Node(node.name(), node.role(), node.coordinates(), attributes);
  }

  private static List<String> textOf(IntervalTable table) {
    return table.entries().stream()
        .map(
            entry ->
                "Entry[from=%d, to=%d, port=%s]"
                    .formatted(
                        entry.from(),
                        entry.to(),
                        entry.ports().size() == 1 ? entry.ports().port(0) : entry.ports()))
        .toList();
  }

  private void add(Object... parts) {
    for (Object part : parts) {
      digest.update((part + "\n").getBytes(UTF_8));
    }
  }
}
