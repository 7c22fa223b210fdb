/** Listeners that write a run down: a trace of events, and a link's packets as pcap. */
@NullMarked
package frond.emulator.capture;

import org.jspecify.annotations.NullMarked;
