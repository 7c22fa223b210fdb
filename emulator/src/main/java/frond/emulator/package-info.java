/** Runs traffic through a plan's network. Start at {@link frond.emulator.Emulator}. */
@NullMarked
package frond.emulator;

import org.jspecify.annotations.NullMarked;
