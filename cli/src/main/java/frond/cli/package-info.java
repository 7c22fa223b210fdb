/** The entry point of the frond command. */
@NullMarked
package frond.cli;

import org.jspecify.annotations.NullMarked;
