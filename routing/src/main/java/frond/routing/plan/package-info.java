/** The plan: labels, interval tables and buffer classes, whichever scheme made them. */
@NullMarked
package frond.routing.plan;

import org.jspecify.annotations.NullMarked;
