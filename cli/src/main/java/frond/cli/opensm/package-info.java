/** The command that hands a plan to OpenSM. */
@NullMarked
package frond.cli.opensm;

import org.jspecify.annotations.NullMarked;
