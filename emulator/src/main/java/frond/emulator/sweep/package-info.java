/** Many runs over loads, plans and seeds: on all cores, in shards, resumable, and summed up. */
@NullMarked
package frond.emulator.sweep;

import org.jspecify.annotations.NullMarked;
