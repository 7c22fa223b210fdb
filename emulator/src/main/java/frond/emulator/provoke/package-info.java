/** Builds traffic that turns a dependency cycle into a real deadlock. */
@NullMarked
package frond.emulator.provoke;

import org.jspecify.annotations.NullMarked;
