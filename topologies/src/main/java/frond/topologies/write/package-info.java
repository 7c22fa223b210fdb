/** Writers for the formats that other graph tools read. */
@NullMarked
package frond.topologies.write;

import org.jspecify.annotations.NullMarked;
