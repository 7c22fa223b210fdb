/** The commands that describe and convert topologies. */
@NullMarked
package frond.cli.topology;

import org.jspecify.annotations.NullMarked;
