/** Shortest paths: Chandy–Misra, Toueg and Netchange. */
@NullMarked
package frond.protocols.paths;

import org.jspecify.annotations.NullMarked;
