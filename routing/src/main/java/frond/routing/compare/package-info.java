/** The schemes side by side on one network, as data. */
@NullMarked
package frond.routing.compare;

import org.jspecify.annotations.NullMarked;
