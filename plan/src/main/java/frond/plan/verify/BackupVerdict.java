package frond.plan.verify;

import java.util.List;

/**
 * What follows when any one link fails and the tables stay as they are. The verdict on deadlock
 * covers the diverted packets together with all others, those too that cross the link just before
 * it fails or just after it returns.
 *
 * @param links those that are up, each of which was failed in turn
 * @param bridges those of them that cut the network in two; the pairs that they part are left out
 * @param unserved the links without which pairs that are still joined lose packets
 * @param cyclic the links whose backups close a cycle of buffers
 * @param cycle a shortest such cycle for the first of them
 */
public record BackupVerdict(
    int links, int bridges, List<Unserved> unserved, List<Integer> cyclic, List<Step> cycle) {
  /** Of a plan that is not protected, and so claims nothing. */
  public static final BackupVerdict NONE = new BackupVerdict(0, 0, List.of(), List.of(), List.of());

  /** So many pairs can lose packets while this link is down, and this is one of them. */
  public record Unserved(int link, long pairs, Flow example) {}

  /**
   * A step of a cycle.
   *
   * @param diverted whether the packet is on a backup, or about to take one
   */
  public record Step(Wait cause, boolean diverted) {}

  public boolean passed() {
    return unserved.isEmpty() && cyclic.isEmpty();
  }
}
