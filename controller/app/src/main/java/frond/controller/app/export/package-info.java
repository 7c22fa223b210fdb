/** A network laid out for Mininet, and its rules as text. */
@NullMarked
package frond.controller.app.export;

import org.jspecify.annotations.NullMarked;
