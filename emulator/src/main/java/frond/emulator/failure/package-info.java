/** Links and switches that fail and return during a run, and the rerouting that follows. */
@NullMarked
package frond.emulator.failure;

import org.jspecify.annotations.NullMarked;
