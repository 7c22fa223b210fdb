/** From a topology to a plan: routes first, then buffer classes. */
@NullMarked
package frond.routing.planner;

import org.jspecify.annotations.NullMarked;
