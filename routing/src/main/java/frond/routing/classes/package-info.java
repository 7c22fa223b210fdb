/** Gives a plan the buffer classes that keep its routes from deadlocking. */
@NullMarked
package frond.routing.classes;

import org.jspecify.annotations.NullMarked;
