/** The command that compares the routing schemes. */
@NullMarked
package frond.cli.compare;

import org.jspecify.annotations.NullMarked;
