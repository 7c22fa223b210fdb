package frond.protocols.deadlock.prevention;

import frond.protocols.deadlock.workload.Job;

/** Words for the log of the two timestamp policies. */
final class Ages {
  private Ages() {}

  static String compared(Job requester, Job holder) {
    return "%s (timestamp %s) is %s than %s (%s)"
        .formatted(
            requester,
            requester.timestamp(),
            requester.isOlderThan(holder) ? "older" : "no older",
            holder,
            holder.timestamp());
  }
}
