/** What the emulated links and switches are like: speeds, sizes and flow control. */
@NullMarked
package frond.emulator.hardware;

import org.jspecify.annotations.NullMarked;
