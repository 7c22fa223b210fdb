/** Elections. The largest name wins. */
@NullMarked
package frond.protocols.election;

import org.jspecify.annotations.NullMarked;
