package frond.protocols.deadlock.detection;

import frond.topologies.support.BadInputException;

/**
 * The choices that detectors leave open.
 *
 * @param recover whether a victim is rolled back; if not, deadlocks are declared and left standing
 * @param reporting for the centralized detector
 * @param period in ticks, for the reporting that needs one
 * @param naive whether the coordinator trusts the plain union of the reports
 * @param fanout how many children a controller of the hierarchy has
 */
public record Detection(
    boolean recover, Reporting reporting, int period, boolean naive, int fanout) {
  public static final Detection DEFAULT = new Detection(true, Reporting.CHANGE, 200, false, 2);

  public Detection {
    if (period < 1) {
      throw new BadInputException("--period must be at least 1, not " + period);
    }
    if (fanout < 2) {
      throw new BadInputException("--fanout must be at least 2, not " + fanout);
    }
  }

  public Detection withCoordinator(Reporting when, boolean trusting) {
    return new Detection(recover, when, period, trusting, fanout);
  }
}
