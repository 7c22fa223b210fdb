/**
 * Routing tables computed by the nodes themselves, on the message-passing runtime, in these stages:
 *
 * <ol>
 *   <li>election: echo waves pick the switch with the largest name, unless the root is given;
 *   <li>labels: a depth-first token from the root hands them out;
 *   <li>census: a wave up the tree and down tells all how many labels there are, and which are
 *       endpoints'. The tree schemes need no more;
 *   <li>distances: Chandy–Misra runs from every endpoint over the reversed edges, or Toueg or
 *       Netchange runs once;
 *   <li>termination: Chandy–Misra ends by its own acknowledgements and one more wave. The other two
 *       run under Dijkstra–Scholten, whose signals' rounds count under distances;
 *   <li>tables: neighbours swap their distances, and each picks among its equally short ports those
 *       that give it few intervals.
 * </ol>
 */
@NullMarked
package frond.routing.distributed;

import org.jspecify.annotations.NullMarked;
