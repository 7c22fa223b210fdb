/** The query and reply of Chandy, Misra and Haas, free of any runtime. */
@NullMarked
package frond.protocols.deadlock.query;

import org.jspecify.annotations.NullMarked;
