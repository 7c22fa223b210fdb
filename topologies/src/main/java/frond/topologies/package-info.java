/** The one way in: a generator, a bundled name or a file becomes a topology. */
@NullMarked
package frond.topologies;

import org.jspecify.annotations.NullMarked;
