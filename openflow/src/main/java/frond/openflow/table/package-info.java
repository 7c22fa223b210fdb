/** Flow tables, and what their rules do to frames. */
@NullMarked
package frond.openflow.table;

import org.jspecify.annotations.NullMarked;
