package frond.protocols.check;

import java.util.LongSummaryStatistics;
import java.util.Optional;

/**
 * What trying many schedules showed. The search stops at the first failure.
 *
 * @param tried the seeds, or in an exhaustive search the distinct global states
 * @param complete false if an exhaustive search gave up at its limit
 * @param messages over the runs that ended well; empty where a search cannot tell
 * @param failure a run that fails, already shrunk
 */
public record Survey(
    long tried, boolean complete, LongSummaryStatistics messages, Optional<Outcome> failure) {}
