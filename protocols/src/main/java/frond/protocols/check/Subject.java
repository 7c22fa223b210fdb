package frond.protocols.check;

import frond.protocols.api.Scenario;

/**
 * What is being checked, and against what.
 *
 * @param timely whether the algorithm may count on bounded delays
 */
record Subject(Scenario scenario, Environment environment, boolean timely) {}
