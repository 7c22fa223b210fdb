/** The observer of the true global state, which judges and measures a policy. */
@NullMarked
package frond.protocols.deadlock.observe;

import org.jspecify.annotations.NullMarked;
