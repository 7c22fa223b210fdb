/** The immutable network model. */
@NullMarked
package frond.topologies.model;

import org.jspecify.annotations.NullMarked;
