/** Interval tables from a port for each destination. */
@NullMarked
package frond.routing.foreign.table;

import org.jspecify.annotations.NullMarked;
