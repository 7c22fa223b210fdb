package frond.plan.verify;

import frond.plan.Buffer;

/** A step of a cycle: a packet of {@code flow} holds {@code buffer} and needs the next step's. */
public record Wait(Buffer buffer, Flow flow) {}
