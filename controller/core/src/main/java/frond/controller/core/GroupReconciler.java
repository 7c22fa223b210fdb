package frond.controller.core;

import frond.controller.api.flow.ApplicationId;
import frond.openflow.flow.FlowRule;
import frond.openflow.flow.Group;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/**
 * The groups' part in a {@link Reconciler}'s rounds. A switch is asked nothing about groups until
 * some are stated for it.
 */
final class GroupReconciler {
  /** What one round must write. */
  record Difference(List<Group> added, List<Group> modified, List<Group> removed) {
    boolean isEmpty() {
      return added.isEmpty() && modified.isEmpty() && removed.isEmpty();
    }
  }

  private static final CompletableFuture<Void> DONE = CompletableFuture.completedFuture(null);

  private final Datapath datapath;
  private boolean needed;
  private @Nullable Set<Group.Type> types; // null until the switch has said
  private Map<Long, Group> installed = Map.of();
  private @Nullable String obstacle;

  GroupReconciler(Datapath datapath) {
    this.datapath = datapath;
  }

  Optional<String> obstacle() {
    return Optional.ofNullable(obstacle);
  }

  int bucketCount() {
    return installed.values().stream().mapToInt(group -> group.buckets().size()).sum();
  }

  /** Whether the switch must be {@link #read} before these statements can be compared with it. */
  boolean mustReadFor(Collection<Statement> stated) {
    needed |= stated.stream().anyMatch(statement -> !statement.groups().isEmpty());
    return needed && types == null;
  }

  CompletableFuture<Void> read() {
    if (!needed) {
      return DONE;
    }
    if (types == null) {
      return datapath
          .readGroupTypes()
          .thenCompose(
              offered -> {
                types = offered;
                return read();
              });
    }
    return types.isEmpty() ? DONE : datapath.readGroups().thenAccept(this::remember);
  }

  private void remember(List<Group> groups) {
    installed = new LinkedHashMap<>();
    groups.forEach(group -> installed.put(group.id(), group));
  }

  /** It leaves out the groups of a type that the switch lacks. */
  Difference differenceTo(Map<ApplicationId, Statement> stated) {
    Map<Long, Group> wanted = new LinkedHashMap<>();
    stated
        .values()
        .forEach(
            statement ->
                statement.groups().forEach(group -> wanted.putIfAbsent(group.id(), group)));
    List<Group> wrong =
        wanted.values().stream().filter(group -> isOffered(group) && !isInstalled(group)).toList();
    return new Difference(
        wrong.stream().filter(group -> !installed.containsKey(group.id())).toList(),
        wrong.stream().filter(group -> installed.containsKey(group.id())).toList(),
        installed.values().stream()
            .filter(old -> !wanted.containsKey(old.id()))
            .filter(old -> isClaimed(old, stated))
            .toList());
  }

  private static boolean isClaimed(Group group, Map<ApplicationId, Statement> stated) {
    return stated.entrySet().stream()
        .anyMatch(
            each -> each.getValue().claimsGroupRange() && each.getKey().ownsGroup(group.id()));
  }

  /** Whether the switch has, or can get, the groups that a rule sends to. */
  boolean allows(FlowRule rule) {
    return types == null || !types.isEmpty() || rule.treatment().groups().isEmpty();
  }

  CompletableFuture<Void> put(Difference difference) {
    return difference.added().isEmpty() && difference.modified().isEmpty()
        ? DONE
        : datapath.writeGroups(difference.added(), difference.modified(), List.of());
  }

  CompletableFuture<Void> remove(Difference difference) {
    return difference.removed().isEmpty()
        ? DONE
        : datapath.writeGroups(List.of(), List.of(), difference.removed());
  }

  /** After a round: why the switch does not hold these groups, which may become its obstacle. */
  Optional<String> check(Statement stated, String answer) {
    Optional<String> fault =
        stated.groups().stream()
            .filter(group -> !isInstalled(group))
            .findFirst()
            .map(
                group ->
                    isOffered(group)
                        ? "it did not take a group: " + answer
                        : "it has no groups of type "
                            + group.type().name().toLowerCase(Locale.ROOT));
    fault.filter(found -> stated.claimsGroupRange()).ifPresent(found -> obstacle = found);
    return fault;
  }

  private boolean isOffered(Group group) {
    return types != null && types.contains(group.type());
  }

  private boolean isInstalled(Group group) {
    return group.equals(installed.get(group.id()));
  }
}
