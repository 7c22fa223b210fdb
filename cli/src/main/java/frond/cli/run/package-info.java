/** The run command: distributed algorithms, their checks, logs and diagrams. */
@NullMarked
package frond.cli.run;

import org.jspecify.annotations.NullMarked;
