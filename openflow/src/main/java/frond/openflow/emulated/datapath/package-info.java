/** One switch, and its side of the talk with a controller. */
@NullMarked
package frond.openflow.emulated.datapath;

import org.jspecify.annotations.NullMarked;
