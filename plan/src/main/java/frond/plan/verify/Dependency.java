package frond.plan.verify;

import frond.plan.Buffer;

/**
 * Traffic that a plan does not route, such as multicast, shares its buffers: a packet from {@code
 * source} to {@code group} holds one and needs another. Their lanes may lie above the plan's own.
 */
public record Dependency(Buffer held, Buffer needed, int source, String group) {}
