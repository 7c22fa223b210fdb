/** Text files as people save them: lines, tables, numbers and units. */
@NullMarked
package frond.topologies.text;

import org.jspecify.annotations.NullMarked;
