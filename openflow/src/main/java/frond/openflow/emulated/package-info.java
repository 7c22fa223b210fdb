/** Runs the emulator's traffic through switches that an OpenFlow controller programs. */
@NullMarked
package frond.openflow.emulated;

import org.jspecify.annotations.NullMarked;
