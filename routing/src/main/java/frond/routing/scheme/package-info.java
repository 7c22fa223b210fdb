/** The routing schemes: from a topology to labels and interval tables. */
@NullMarked
package frond.routing.scheme;

import org.jspecify.annotations.NullMarked;
