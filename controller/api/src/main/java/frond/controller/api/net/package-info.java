/** Switches, ports, links and hosts, with their typed ids. */
@NullMarked
package frond.controller.api.net;

import org.jspecify.annotations.NullMarked;
