/** Serving hosts: their rules at the edge, and the packets that no rule takes. */
@NullMarked
package frond.controller.app.hosts;

import org.jspecify.annotations.NullMarked;
