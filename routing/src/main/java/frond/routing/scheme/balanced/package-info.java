/** Shortest routes that spread the traffic. */
@NullMarked
package frond.routing.scheme.balanced;

import org.jspecify.annotations.NullMarked;
