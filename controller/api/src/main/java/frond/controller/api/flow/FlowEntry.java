package frond.controller.api.flow;

import frond.openflow.flow.FlowRule;

/** A rule as a switch reports it, with its counters and its age. */
public record FlowEntry(
    ApplicationId application, FlowRule rule, long packets, long bytes, long seconds) {}
