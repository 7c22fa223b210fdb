/** The routing application, written against the services alone. */
@NullMarked
package frond.controller.app;

import org.jspecify.annotations.NullMarked;
