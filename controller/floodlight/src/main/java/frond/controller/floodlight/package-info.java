/** Floodlight as a provider of the services, and the module that runs the routing application. */
@NullMarked
package frond.controller.floodlight;

import org.jspecify.annotations.NullMarked;
