/** Flow tables, and what their rules do to frames. */
@NullMarked
package frond.controller.emulated.flow;

import org.jspecify.annotations.NullMarked;
