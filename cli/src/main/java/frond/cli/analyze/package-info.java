/** The command for the main job. */
@NullMarked
package frond.cli.analyze;

import org.jspecify.annotations.NullMarked;
