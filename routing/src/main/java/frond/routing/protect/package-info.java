/** Backups that switches take by themselves when a link fails, and their buffer classes. */
@NullMarked
package frond.routing.protect;

import org.jspecify.annotations.NullMarked;
