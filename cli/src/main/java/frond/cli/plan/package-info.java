/** The commands that make a plan and follow its routes. */
@NullMarked
package frond.cli.plan;

import org.jspecify.annotations.NullMarked;
