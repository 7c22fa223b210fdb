/** Switches and hosts joined by cables, on which frames can travel without taking time. */
@NullMarked
package frond.openflow.emulated.network;

import org.jspecify.annotations.NullMarked;
