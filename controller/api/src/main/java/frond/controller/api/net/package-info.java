/** Switches and ports, as they describe themselves. */
@NullMarked
package frond.controller.api.net;

import org.jspecify.annotations.NullMarked;
