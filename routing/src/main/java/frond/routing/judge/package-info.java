/** How good any routes are: stretch, load, and the textbook properties. */
@NullMarked
package frond.routing.judge;

import org.jspecify.annotations.NullMarked;
