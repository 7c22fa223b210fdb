/** The plans that are made for a fabric, and for what is left of it after failures. */
@NullMarked
package frond.controller.app.fabric;

import org.jspecify.annotations.NullMarked;
