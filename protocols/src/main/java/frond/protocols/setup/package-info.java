/** Turns a topology into what processes are told: names, weights, overlays. */
@NullMarked
package frond.protocols.setup;

import org.jspecify.annotations.NullMarked;
