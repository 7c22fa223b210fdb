/** Maximum flow. */
@NullMarked
package frond.protocols.flow;

import org.jspecify.annotations.NullMarked;
