/** What all file readers share: the draft that they fill, its options and its result. */
@NullMarked
package frond.topologies.read;

import org.jspecify.annotations.NullMarked;
