package frond.emulator.sweep;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import frond.emulator.result.Summary;

/**
 * One finished run, as a line of a sweep's file.
 *
 * @param sweep the fingerprint of the whole sweep, which all its shards share
 * @param run which of its {@code runs} this is, from 0
 * @param classes how many buffer classes the plan has
 */
public record SweepRun(
    int format,
    String sweep,
    int run,
    int runs,
    String scheme,
    String classRule,
    int classes,
    double load,
    long seed,
    @JsonUnwrapped Summary summary) {
  static final int FORMAT = 1;
}
