package frond.routing.compare;

/**
 * What it takes the nodes to work out a scheme's groundwork among themselves: all distances by
 * Chandy–Misra, or one depth-first traversal. Searches for better labels are central, and send
 * none.
 *
 * @param rounds the longest chain of messages
 * @param estimated whether the figures were worked out, or scaled up from some of the runs
 */
public record Messages(long count, long rounds, boolean estimated) {}
