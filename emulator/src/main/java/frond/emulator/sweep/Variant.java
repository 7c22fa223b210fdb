package frond.emulator.sweep;

import frond.emulator.Settings;
import frond.emulator.traffic.Traffic;
import frond.plan.Plan;
import java.util.function.DoubleFunction;

/**
 * What a sweep draws one curve for.
 *
 * @param classRule the name of what made the plan's classes
 * @param traffic gives the traffic for a load
 * @param trafficKey differs wherever the traffic does, so that unlike runs are never mixed
 */
public record Variant(
    Plan plan,
    String classRule,
    Settings settings,
    DoubleFunction<Traffic> traffic,
    String trafficKey) {}
