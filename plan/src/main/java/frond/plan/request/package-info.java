/** What a user asks of a plan, and its one spelling as keys and values. */
@NullMarked
package frond.plan.request;

import org.jspecify.annotations.NullMarked;
