/** Serving hosts: address resolution, broadcasts, and packets that no rule takes. */
@NullMarked
package frond.controller.app.hosts;

import org.jspecify.annotations.NullMarked;
