/** Runs an algorithm under one schedule, many or all, and shrinks what fails. */
@NullMarked
package frond.protocols.check;

import org.jspecify.annotations.NullMarked;
