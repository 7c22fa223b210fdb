/** Policies under which no deadlock forms: prevention and avoidance. */
@NullMarked
package frond.protocols.deadlock.prevention;

import org.jspecify.annotations.NullMarked;
