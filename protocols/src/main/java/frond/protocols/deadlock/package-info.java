/** Deadlock among processes: every policy by name, on the runtime, and all side by side. */
@NullMarked
package frond.protocols.deadlock;

import org.jspecify.annotations.NullMarked;
