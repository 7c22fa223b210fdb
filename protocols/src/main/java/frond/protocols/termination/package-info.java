/** Termination detection, wrapped round any computation. */
@NullMarked
package frond.protocols.termination;

import org.jspecify.annotations.NullMarked;
