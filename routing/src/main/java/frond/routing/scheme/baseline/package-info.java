/** What fabrics run today, to compare with. */
@NullMarked
package frond.routing.scheme.baseline;

import org.jspecify.annotations.NullMarked;
