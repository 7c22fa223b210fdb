package frond.emulator.result;

import frond.emulator.traffic.Flow;
import java.util.OptionalLong;

/**
 * What became of a flow.
 *
 * @param completionTime from its start to its last delivery, if all of it was delivered
 */
public record FlowResult(Flow flow, long delivered, long dropped, OptionalLong completionTime) {}
