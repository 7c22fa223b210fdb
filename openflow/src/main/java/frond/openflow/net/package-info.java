/** The typed ids and addresses of switches, ports, links and hosts. */
@NullMarked
package frond.openflow.net;

import org.jspecify.annotations.NullMarked;
