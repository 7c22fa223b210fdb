/** Proves that a plan delivers and cannot deadlock, from its tables and class rule alone. */
@NullMarked
package frond.plan.verify;

import org.jspecify.annotations.NullMarked;
