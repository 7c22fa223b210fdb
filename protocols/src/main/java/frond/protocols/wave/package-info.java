/** Spanning trees and traversals. */
@NullMarked
package frond.protocols.wave;

import org.jspecify.annotations.NullMarked;
