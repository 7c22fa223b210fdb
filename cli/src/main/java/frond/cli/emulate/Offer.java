package frond.cli.emulate;

import frond.emulator.traffic.Traffic;
import java.util.OptionalDouble;
import java.util.function.Function;

/**
 * The traffic that the options describe, all but its load.
 *
 * @param key differs wherever the traffic does
 * @param atLoad gives the traffic for the load that the user gave, if any
 */
record Offer(String name, String key, Function<OptionalDouble, Traffic> atLoad) {}
