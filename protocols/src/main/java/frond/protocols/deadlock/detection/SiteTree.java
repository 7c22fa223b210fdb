package frond.protocols.deadlock.detection;

import frond.protocols.deadlock.manager.Wait;
import java.util.ArrayList;
import java.util.IntSummaryStatistics;
import java.util.List;

/** A balanced tree over the sites, in their order. Controllers are numbered on from the sites. */
final class SiteTree {
  private static final int NO_PARENT = -1;

  /** A node, with the run of sites below it. */
  record Branch(int number, int parent, int firstSite, int lastSite) {
    boolean isRoot() {
      return parent == NO_PARENT;
    }

    boolean covers(int site) {
      return firstSite <= site && site <= lastSite;
    }
  }

  private final int sites;
  private final List<Branch> branches = new ArrayList<>();

  SiteTree(int sites, int fanout) {
    this.sites = sites;
    for (int site = 0; site < sites; site++) {
      branches.add(new Branch(site, NO_PARENT, site, site));
    }
    List<Branch> level = List.copyOf(branches);
    while (level.size() > 1) {
      List<Branch> above = new ArrayList<>();
      for (int i = 0; i < level.size(); i += fanout) {
        List<Branch> children = level.subList(i, i + Math.min(fanout, level.size() - i));
        above.add(children.size() == 1 ? children.get(0) : join(children));
      }
      level = above;
    }
  }

  private Branch join(List<Branch> children) {
    int number = branches.size();
    for (Branch child : children) {
      branches.set(
          child.number(), new Branch(child.number(), number, child.firstSite(), child.lastSite()));
    }
    int lastSite = children.get(children.size() - 1).lastSite();
    branches.add(new Branch(number, NO_PARENT, children.get(0).firstSite(), lastSite));
    return branches.get(number);
  }

  Branch branch(int number) {
    return branches.get(number);
  }

  List<Branch> controllers() {
    return branches.subList(sites, branches.size());
  }

  /** The lowest node above all the sites where these waits are. */
  int lowestCommonAncestor(List<Wait> waits) {
    IntSummaryStatistics touched =
        waits.stream().mapToInt(wait -> wait.resource().site()).summaryStatistics();
    Branch branch = branch(touched.getMin());
    while (!branch.covers(touched.getMax())) {
      branch = branch(branch.parent());
    }
    return branch.number();
  }
}
