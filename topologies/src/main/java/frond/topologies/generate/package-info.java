/** Regular and random networks, made from a few numbers. */
@NullMarked
package frond.topologies.generate;

import org.jspecify.annotations.NullMarked;
