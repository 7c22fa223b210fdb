/** The commands that run packets: emulate and sweep. */
@NullMarked
package frond.cli.emulate;

import org.jspecify.annotations.NullMarked;
