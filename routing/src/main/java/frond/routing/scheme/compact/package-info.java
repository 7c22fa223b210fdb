/** Shortest routes in the fewest intervals, found block by block. */
@NullMarked
package frond.routing.scheme.compact;

import org.jspecify.annotations.NullMarked;
