/** Ethernet frames, and the ARP and neighbour discovery messages in them. */
@NullMarked
package frond.controller.api.packet;

import org.jspecify.annotations.NullMarked;
