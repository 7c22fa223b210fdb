/** Trades route length for table size, within stated bounds. */
@NullMarked
package frond.routing.scheme.bounded;

import org.jspecify.annotations.NullMarked;
