package frond.cli.web.data;

import frond.plan.Plan;
import frond.plan.verify.Verification;
import frond.routing.judge.Judgement;
import org.jspecify.annotations.Nullable;

/**
 * One scheme's plan, with what was measured of it.
 *
 * @param verification null where the network is too large to find every scheme's classes
 */
record Measured(Plan plan, Judgement judgement, long rules, @Nullable Verification verification) {}
