/** A topology with datapath ids, port numbers and hosts, as switches and Mininet have it. */
@NullMarked
package frond.openflow.fabric;

import org.jspecify.annotations.NullMarked;
