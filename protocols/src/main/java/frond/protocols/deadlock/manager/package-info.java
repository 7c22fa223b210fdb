/** A distributed lock manager: sites, lock tables, transactions, and the hooks for a policy. */
@NullMarked
package frond.protocols.deadlock.manager;

import org.jspecify.annotations.NullMarked;
