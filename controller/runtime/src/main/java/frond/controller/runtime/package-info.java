/** The controller put together: the built-in provider, the routing application and REST. */
@NullMarked
package frond.controller.runtime;

import org.jspecify.annotations.NullMarked;
