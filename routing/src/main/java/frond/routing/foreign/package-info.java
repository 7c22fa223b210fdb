/** Forwarding tables that other tools made, read into routes. */
@NullMarked
package frond.routing.foreign;

import org.jspecify.annotations.NullMarked;
