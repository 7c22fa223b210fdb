/** The deterministic message-passing runtime. It knows no algorithm. */
@NullMarked
package frond.protocols.runtime;

import org.jspecify.annotations.NullMarked;
