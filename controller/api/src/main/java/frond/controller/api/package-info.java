/** The services that a provider offers and an application uses. */
@NullMarked
package frond.controller.api;

import org.jspecify.annotations.NullMarked;
