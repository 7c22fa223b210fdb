/** The controller put together: the built-in provider, the routing application and REST. */
@NullMarked
package frond.controller.server;

import org.jspecify.annotations.NullMarked;
