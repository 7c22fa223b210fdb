package frond.controller.app.fabric;

import frond.plan.Plan;

/** The groups that a plan needs or may have, from least to most. */
public enum GroupUse {
  /** One port for each entry, and no backups. */
  NONE,
  /** Sets of ports, as select groups. */
  SETS,
  /** Backups too, as fast-failover groups. */
  BACKUPS;

  public static GroupUse of(Plan plan) {
    if (plan.backups().stageCount() > 0) {
      return BACKUPS;
    }
    return plan.routes().groups() > 0 ? SETS : NONE;
  }
}
