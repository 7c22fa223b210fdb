/** Routing tables computed by the nodes themselves, on the message-passing runtime. */
@NullMarked
package frond.routing.distributed;

import org.jspecify.annotations.NullMarked;
