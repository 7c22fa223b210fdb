/** Flow rules as values, free of any wire format. */
@NullMarked
package frond.openflow.flow;

import org.jspecify.annotations.NullMarked;
