/** The main job: table sizes, a deadlock, and its cure. */
@NullMarked
package frond.emulator.analysis;

import org.jspecify.annotations.NullMarked;
