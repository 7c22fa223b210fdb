/** The built-in provider: an OpenFlow 1.3 server that discovers links by LLDP. */
@NullMarked
package frond.controller.server.openflow;

import org.jspecify.annotations.NullMarked;
