/** Benchmarks, each a main class that compares frond with a peer in the same run. */
@NullMarked
package frond.benchmarks;

import org.jspecify.annotations.NullMarked;
