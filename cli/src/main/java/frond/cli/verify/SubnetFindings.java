package frond.cli.verify;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonInclude.Include;
import frond.cli.console.Console;
import frond.cli.console.Text;
import frond.cli.options.ImportedTables.InfiniBand;
import frond.plan.LaneMap;
import frond.plan.Plan;
import frond.plan.ServiceLevels;
import frond.plan.verify.Verification;
import frond.plan.verify.Verifier;
import frond.routing.foreign.opensm.MulticastGroup;
import frond.routing.foreign.opensm.SubnetFiles.Part;
import frond.topologies.support.Progress;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * What a verdict on InfiniBand's tables covers, and the cures that such a fabric can take.
 *
 * @param lanesKnown whether packets take the lanes of the fabric's SL2VL tables, and not all one
 * @param levelsKnown whether paths have the fabric's service levels, and not all level 0
 * @param multicastGroups null if multicast is left out
 */
public record SubnetFindings(
    boolean lanesKnown,
    boolean levelsKnown,
    List<Integer> levels,
    @JsonInclude(Include.NON_NULL) @Nullable Integer multicastGroups,
    List<Integer> multicastLevels,
    List<String> cures) {

  /** Each cure that is a change of levels or lanes is verified first, if {@code triesCures}. */
  static SubnetFindings of(
      InfiniBand subnet,
      Plan plan,
      Verification verification,
      boolean triesCures,
      Progress progress) {
    Optional<ServiceLevels> rule =
        plan.classes() instanceof ServiceLevels levels ? Optional.of(levels) : Optional.empty();
    List<String> cures = new ArrayList<>();
    if (!verification.deadlockFree()) {
      List<MulticastGroup> groups = subnet.groups();
      boolean byMulticast = !groups.isEmpty() && isSafe(plan, List.of(), progress);
      if (triesCures && rule.isPresent()) {
        (byMulticast
                ? levelForMulticast(plan, groups, progress)
                : laneForEachLevel(plan, rule.get(), groups, progress))
            .ifPresent(cures::add);
      }
      if (byMulticast && cures.isEmpty()) {
        cures.add(
            "Unicast alone is safe. Give multicast a lane of its own: a level by sl= in partitions.conf, and a lane for it by qos_sl2vl.");
      } else if (!byMulticast) {
        cures.add("Load other tables: frond export-opensm makes ones that are proved on one lane.");
        cures.add(
            "Let OpenSM route with an engine that avoids credit loops, such as -R nue, and verify again.");
      }
    }
    return new SubnetFindings(
        rule.isPresent(),
        rule.isPresent() && subnet.files().has(Part.LEVELS),
        rule.map(known -> known.levelsInUse().boxed().toList()).orElse(List.of()),
        subnet.files().has(Part.MULTICAST)
            ? (int) subnet.groups().stream().mapToInt(MulticastGroup::lid).distinct().count()
            : null,
        subnet.groups().stream().map(MulticastGroup::level).distinct().sorted().toList(),
        cures);
  }

  private static boolean isSafe(Plan plan, List<MulticastGroup> groups, Progress progress) {
    return Verifier.verify(plan, MulticastGroup.dependencies(groups, plan), progress)
        .deadlockFree();
  }

  private static Optional<String> laneForEachLevel(
      Plan plan, ServiceLevels rule, List<MulticastGroup> groups, Progress progress) {
    ServiceLevels apart =
        new ServiceLevels(
            plan.routes(),
            (source, destination) -> rule.firstTag(source, plan.routes().label(destination)),
            (node, in, out) -> LaneMap.IDENTITY);
    return !apart.drops() && isSafe(plan.withClasses(plan.buffers(), apart), groups, progress)
        ? Optional.of(
            "Map each level to the lane of its own number (opensm -Q, with qos_sl2vl), if the ports have %s. This was verified."
                .formatted(Text.count(apart.count(), "lane")))
        : Optional.empty();
  }

  /** A level that some port drops is safe only because its packets are lost. */
  private static Optional<String> levelForMulticast(
      Plan plan, List<MulticastGroup> groups, Progress progress) {
    ServiceLevels rule = (ServiceLevels) plan.classes();
    return IntStream.range(0, LaneMap.LEVELS)
        .filter(level -> !rule.drops(level))
        .filter(
            level ->
                isSafe(plan, groups.stream().map(group -> group.onLevel(level)).toList(), progress))
        .mapToObj(
            "Unicast alone is safe. Give all multicast groups level %1$d (sl=%1$d in partitions.conf). This was verified."
                ::formatted)
        .findFirst();
  }

  void printScope(Console console) {
    if (!lanesKnown) {
      console.println("Lanes:    all packets are taken to share one.");
    } else {
      console.println(
          "Lanes:    those of the SL2VL tables, %s."
              .formatted(
                  levelsKnown
                      ? "for paths on " + levelsText(levels)
                      : "with every path taken to have level 0"));
    }
    if (multicastGroups == null) {
      console.println("Multicast is left out; --multicast opensm.mcfdbs adds its trees.");
    } else if (multicastGroups == 0) {
      console.println("Multicast has no trees yet; groups that hosts join later are left out.");
    } else {
      console.println(
          "Multicast is included for deadlock, not for delivery: today's trees of %s%s."
              .formatted(
                  Text.count(multicastGroups, "group"),
                  lanesKnown ? ", on " + levelsText(multicastLevels) : ""));
    }
  }

  private static String levelsText(List<Integer> levels) {
    return levels.stream()
        .map(String::valueOf)
        .collect(Collectors.joining(", ", levels.size() == 1 ? "level " : "levels ", ""));
  }

  /** What the possibility of deadlock rests on, as words that follow it. */
  String condition() {
    if (!lanesKnown) {
      return " on one lane";
    }
    return levelsKnown ? "" : " on one level";
  }

  void printAdvice(Console console) {
    if (!lanesKnown || !levelsKnown) {
      console.println(
          "LASH, DFSSSP, Nue and torus-2QoS part such cycles by lanes. To check those too:");
      console.println(
          "  ibdiagnet -r -vlr      writes a .psl for --levels and a .slvl for --lanes; or");
      console.println("  saquery -p > FILE      for --levels, with the opensm-sl2vl.dump that");
      console.println("  opensm -Q -D 0x43      writes, for --lanes");
    }
    console.println("Cures that this fabric can take:");
    cures.forEach(cure -> console.println("  " + cure));
  }
}
