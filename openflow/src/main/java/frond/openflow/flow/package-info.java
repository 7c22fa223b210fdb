/** The one model of an OpenFlow rule, and of the frames that it matches and changes. */
@NullMarked
package frond.openflow.flow;

import org.jspecify.annotations.NullMarked;
