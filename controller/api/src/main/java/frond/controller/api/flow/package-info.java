/** Flow rules as values, free of any wire format. */
@NullMarked
package frond.controller.api.flow;

import org.jspecify.annotations.NullMarked;
