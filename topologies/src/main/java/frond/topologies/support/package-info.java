/** What every module needs: the error for bad input, progress, and whole-file writes. */
@NullMarked
package frond.topologies.support;

import org.jspecify.annotations.NullMarked;
