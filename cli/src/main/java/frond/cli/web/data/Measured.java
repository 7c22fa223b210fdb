package frond.cli.web.data;

import frond.routing.judge.Judgement;
import frond.routing.plan.Plan;

/**
 * One scheme's plan, with what was measured of it.
 *
 * @param classed false where the network is too large to find every scheme's classes
 */
record Measured(Plan plan, Judgement judgement, long rules, boolean classed) {}
