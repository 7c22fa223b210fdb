package frond.cli.web.data;

import frond.plan.Plan;
import frond.routing.judge.Judgement;

/**
 * One scheme's plan, with what was measured of it.
 *
 * @param classed false where the network is too large to find every scheme's classes
 */
record Measured(Plan plan, Judgement judgement, long rules, boolean classed) {}
