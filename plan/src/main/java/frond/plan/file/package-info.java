/** The plan file: one JSON object that holds a whole plan, its network included. */
@NullMarked
package frond.plan.file;

import org.jspecify.annotations.NullMarked;
