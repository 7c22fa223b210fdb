/** What a run found, as records. Times are in picoseconds; nodes and channels are numbers. */
@NullMarked
package frond.emulator.result;

import org.jspecify.annotations.NullMarked;
