/** Who sends packets to whom, and when. */
@NullMarked
package frond.emulator.traffic;

import org.jspecify.annotations.NullMarked;
