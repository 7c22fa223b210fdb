/** The command that compares the ways to deal with deadlock among processes. */
@NullMarked
package frond.cli.policies;

import org.jspecify.annotations.NullMarked;
