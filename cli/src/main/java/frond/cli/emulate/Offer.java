package frond.cli.emulate;

import frond.emulator.traffic.Traffic;
import java.util.OptionalDouble;
import java.util.OptionalInt;
import java.util.function.Function;

/**
 * The traffic that the options describe, all but its load.
 *
 * @param key differs wherever the traffic does
 * @param bufferSize the size that the traffic was made for, to be used if the user names none
 * @param atLoad gives the traffic for the load that the user gave, if any
 */
record Offer(
    String name, String key, OptionalInt bufferSize, Function<OptionalDouble, Traffic> atLoad) {}
