package frond.protocols.check;

import frond.protocols.api.Scenario;

/**
 * What is being checked, and against what.
 *
 * @param timely whether the algorithm may count on bounded delays
 * @param explained whether recorded steps get reasons and variables
 */
record Subject(Scenario scenario, Environment environment, boolean timely, boolean explained) {
  Subject explained(boolean wanted) {
    return new Subject(scenario, environment, timely, wanted);
  }
}
