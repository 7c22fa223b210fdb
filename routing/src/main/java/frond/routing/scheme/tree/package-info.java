/** Labelling by a spanning tree, with or without its fronds. */
@NullMarked
package frond.routing.scheme.tree;

import org.jspecify.annotations.NullMarked;
