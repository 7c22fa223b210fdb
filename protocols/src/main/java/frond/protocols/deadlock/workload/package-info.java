/** What the transactions want to do: wait-for files, scripts and generated workloads. */
@NullMarked
package frond.protocols.deadlock.workload;

import org.jspecify.annotations.NullMarked;
