package frond.cli.run;

import frond.protocols.check.Outcome;
import frond.protocols.check.Survey;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What a command found.
 *
 * @param run the run whose figures and result are given
 * @param trace the run whose steps are shown: the same one, or if it failed a shorter one
 * @param leftOut what the verdict does not cover
 * @param search null if only one schedule was tried
 */
record Findings(
    Job job, Outcome run, Outcome trace, List<String> leftOut, @Nullable Search search) {
  record Search(boolean exhaustive, Survey survey) {}

  /** A search asks only whether the algorithm is right; one run also minds what it found. */
  boolean allIsWell() {
    return run.passed() && (search != null || !run.report().finding());
  }

  boolean gaveUp() {
    return search != null && !search.survey().complete() && run.passed();
  }

  Map<String, Object> toJson(boolean withSteps) {
    Map<String, Object> json = new LinkedHashMap<>();
    json.put("algorithm", job.algorithm().name());
    json.put("input", job.input());
    json.put("seed", run.seed());
    json.put("messages", run.messages());
    json.put("rounds", run.rounds());
    json.put("ticks", run.ticks());
    json.put("result", run.report().fields());
    json.put("properties", run.properties());
    json.put("passed", run.passed());
    json.put("leftOut", leftOut);
    run.violation().ifPresent(violation -> json.put("violation", violation));
    if (search != null) {
      Survey survey = search.survey();
      json.put(search.exhaustive() ? "states" : "seeds", survey.tried());
      json.put("complete", survey.complete());
      if (survey.messages().getCount() > 0) {
        json.put("leastMessages", survey.messages().getMin());
        json.put("mostMessages", survey.messages().getMax());
      }
    }
    if (withSteps || (!trace.passed() && !trace.moreSteps())) {
      json.put("nodes", trace.nodes());
      if (!trace.initialVariables().isEmpty()) {
        json.put("initialVariables", trace.initialVariables());
      }
      json.put("steps", trace.steps());
      json.put("moreSteps", trace.moreSteps());
    }
    return json;
  }
}
