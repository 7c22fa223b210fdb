/** Mutual exclusion. */
@NullMarked
package frond.protocols.mutex;

import org.jspecify.annotations.NullMarked;
