package frond.emulator.result;

/**
 * The times from when a source offered a packet until it was delivered; all 0 without packets. The
 * percentiles are right to three digits, and the rest is exact.
 */
public record Latency(
    long packets, double mean, long min, long p50, long p90, long p99, long p999, long max) {}
