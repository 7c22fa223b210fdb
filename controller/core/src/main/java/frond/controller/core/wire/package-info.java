/** Translation to and from OpenFlowJ's messages. It holds no server, so any provider can use it. */
@NullMarked
package frond.controller.core.wire;

import org.jspecify.annotations.NullMarked;
