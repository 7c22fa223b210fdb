/** What every command shares: output for people and programs, progress, exit status. */
@NullMarked
package frond.cli.console;

import org.jspecify.annotations.NullMarked;
