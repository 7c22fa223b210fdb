/** The emulator's files that people write: flows and scenarios. */
@NullMarked
package frond.emulator.file;

import org.jspecify.annotations.NullMarked;
