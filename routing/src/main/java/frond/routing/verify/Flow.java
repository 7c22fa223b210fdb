package frond.routing.verify;

/** The packets from one endpoint to another. */
public record Flow(int source, int destination) {}
