/** The command that proves a plan, or shows what is wrong with it. */
@NullMarked
package frond.cli.verify;

import org.jspecify.annotations.NullMarked;
