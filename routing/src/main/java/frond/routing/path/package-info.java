/** Least lengths, equally short ports, and the routes that tables give. */
@NullMarked
package frond.routing.path;

import org.jspecify.annotations.NullMarked;
