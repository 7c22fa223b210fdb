package frond.plan.request;

/** What {@code compact} and {@code shortest} spend their choice among equal ports on. */
public enum Goal {
  /** The fewest intervals; and among such tables, few prefix rules. */
  ENTRIES,
  /** The fewest prefix rules, even if that takes more intervals. */
  RULES
}
