package frond.plan.verify;

/** The packets from one endpoint to another. */
public record Flow(int source, int destination) {}
