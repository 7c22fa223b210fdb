/** The rule compiler: plans and hosts as OpenFlow rules. */
@NullMarked
package frond.controller.app.rules;

import org.jspecify.annotations.NullMarked;
