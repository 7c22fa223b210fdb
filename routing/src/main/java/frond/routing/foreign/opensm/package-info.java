/** InfiniBand's linear forwarding tables, in and out. */
@NullMarked
package frond.routing.foreign.opensm;

import org.jspecify.annotations.NullMarked;
