/** The event-driven core: packets through links and finite buffers, and knots among them. */
@NullMarked
package frond.emulator.engine;

import org.jspecify.annotations.NullMarked;
