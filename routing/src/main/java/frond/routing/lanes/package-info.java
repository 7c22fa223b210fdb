/** Evenly spread single paths that cannot deadlock, where a packet never changes its lane. */
@NullMarked
package frond.routing.lanes;

import org.jspecify.annotations.NullMarked;
