/**
 * OpenFlow 1.3's messages, numbers and errors, and rules as their bytes.
 *
 * <p>OpenFlowJ does not serve for reading rules. A switch must say which field or action it
 * refuses, and that library either rejects a whole message or silently mends it.
 */
@NullMarked
package frond.openflow.wire;

import org.jspecify.annotations.NullMarked;
