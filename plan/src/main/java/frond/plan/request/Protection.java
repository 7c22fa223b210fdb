package frond.plan.request;

/** The failures that switches mend by themselves, with no new tables. */
public enum Protection {
  /** None, beyond taking the other ports of an entry that has several. */
  NONE,
  /** That of any one link. */
  LINKS
}
