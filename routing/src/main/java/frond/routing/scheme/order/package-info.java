/** Searches for the order of labels that needs the fewest intervals. */
@NullMarked
package frond.routing.scheme.order;

import org.jspecify.annotations.NullMarked;
