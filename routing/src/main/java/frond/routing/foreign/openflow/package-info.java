/** Open vSwitch's flow dumps, read as tables by destination. */
@NullMarked
package frond.routing.foreign.openflow;

import org.jspecify.annotations.NullMarked;
