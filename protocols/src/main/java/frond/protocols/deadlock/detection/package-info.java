/** Policies that let deadlocks form, find them, and roll a victim back. */
@NullMarked
package frond.protocols.deadlock.detection;

import org.jspecify.annotations.NullMarked;
