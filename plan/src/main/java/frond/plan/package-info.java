/** The plan: labels, interval tables and buffer classes, whichever scheme made them. */
@NullMarked
package frond.plan;

import org.jspecify.annotations.NullMarked;
