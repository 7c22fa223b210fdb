package frond.emulator.engine;

/**
 * What recovery did.
 *
 * @param alarms how often packets were dropped to end a deadlock
 * @param falseAlarms those of them where the packets would have moved on
 * @param meanTimeToDetect from when the knot closed to a true alarm; 0 without one
 * @param probeMessages the queries and replies that crossed a link
 */
public record RecoveryReport(
    Recovery.Method method,
    long timeout,
    long alarms,
    long falseAlarms,
    long packetsLost,
    double meanTimeToDetect,
    long maxTimeToDetect,
    long probeMessages) {}
