/** Whose a rule is, and how it has fared on a switch. */
@NullMarked
package frond.controller.api.flow;

import org.jspecify.annotations.NullMarked;
