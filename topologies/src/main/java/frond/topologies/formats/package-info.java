/** One reader for each file format, and recognition of the format by content. */
@NullMarked
package frond.topologies.formats;

import org.jspecify.annotations.NullMarked;
