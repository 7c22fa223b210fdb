/** Compiles interval tables to the fewest prioritised prefix rules. */
@NullMarked
package frond.routing.prefix;

import org.jspecify.annotations.NullMarked;
