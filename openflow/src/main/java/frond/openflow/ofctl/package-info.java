/** Rules as the text of {@code ovs-ofctl}, written and read. */
@NullMarked
package frond.openflow.ofctl;

import org.jspecify.annotations.NullMarked;
