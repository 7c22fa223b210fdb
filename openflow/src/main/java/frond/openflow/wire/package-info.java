/**
 * OpenFlow 1.3's messages, numbers and errors, as a switch sees them.
 *
 * <p>The switches do not read with OpenFlowJ, as the controller does. They must say which field or
 * action they refuse, and that library either rejects a whole message or silently mends it.
 */
@NullMarked
package frond.openflow.wire;

import org.jspecify.annotations.NullMarked;
