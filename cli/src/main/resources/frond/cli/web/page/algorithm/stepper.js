// A run on one screen: the diagram, the current step in words, the variables and the properties.

import * as d3 from "d3";
import { state } from "../state.js";
import { box, card, element } from "../ui/dom.js";
import { count, whole } from "../ui/format.js";
import { player } from "../ui/player.js";
import { toneOf } from "../ui/verdict.js";
import { spaceTimeDiagram } from "./diagram.js";
import { variablesTable } from "./variables.js";

/** @import {AlgorithmRun} from "../types.js" */

const SECONDS_PER_STEP = 1.2;
const LEAST_HEIGHT = 400;
const BOTTOM_MARGIN = 8;

/**
 * @param {AlgorithmRun} run
 * @param {object} spec
 * @param {string} spec.title
 * @param {string} spec.summary of the algorithm
 * @param {string} spec.identity differs between runs, so that each new one opens at its first step
 * @param {Node[]} spec.actions
 * @param {AbortSignal} spec.signal
 */
export function stepper(run, { title, summary, identity, actions, signal }) {
  const { steps, nodes } = run;
  const last = steps.length - 1;
  if (last < 0) return card(title, [], box("", "No node has anything to do."), verdict(run));

  const mark = checksum(identity);
  const words = element("div", { class: "step", "aria-live": "polite", tabindex: 0 });
  const variables = variablesTable(run);
  const diagram = spaceTimeDiagram(run, (step) => goTo(step));
  let current = -1;

  /** @param {number} at */
  function showStep(at) {
    current = at;
    const { node, time, text, remarks } = steps[at];
    words.replaceChildren(
      element("p", {}, `Tick ${whole(time)}: `, element("b", {}, nodes[node]), ` ${text}`),
      element("ul", {}, ...remarks.map((remark) => element("li", {}, remark))),
    );
    if (at === last && run.moreSteps) {
      words.append(element("p", {}, "The run goes on; frond run --log prints more of it."));
    }
    diagram.show(at);
    variables.show(at);
    state.setSoon({
      "algorithms.step": at > 0 ? at + 1 : undefined,
      "algorithms.run": at > 0 ? mark : undefined,
    });
  }

  const positionOf = (/** @type {number} */ step) => step / Math.max(1, last);
  const controls = player({
    stops: d3.range(steps.length).map(positionOf),
    seconds: SECONDS_PER_STEP * Math.max(1, last),
    signal,
    show(position) {
      const at = Math.floor(position * last + 1e-6);
      if (at !== current) showStep(at);
      return `${whole(at + 1)} of ${run.moreSteps ? "the first " : ""}${whole(steps.length)}`;
    },
  });
  const goTo = (/** @type {number} */ step) => controls.stopAt(positionOf(step));
  const stopped = state.get("algorithms.run") === mark ? state.number("algorithms.step") : 1;
  goTo(Math.round(stopped ?? 1) - 1);

  const left = card(title, actions, controls.element, diagram.element, verdict(run));
  left.dataset.figure = "space-time";
  const stage = box(
    "stage",
    left,
    box("card", element("p", { class: "caption" }, summary), words, variables.element),
  );
  fillWindow(stage, signal);
  return stage;
}

/** @param {AlgorithmRun} run */
function verdict({ properties, violation, partial, finding, messages, rounds }) {
  const held = partial ? "Held, but not on the whole network" : "All held";
  const headline = violation ? "Broken" : held;
  const others = properties.filter((name) => name !== violation?.property);
  const broken = violation && [violation.property, violation.evidence].filter(Boolean).join(": ");
  return box(
    "properties",
    element(
      "p",
      {},
      element("b", { class: toneOf(!violation, partial) ?? "" }, headline),
      ` (${count(messages, "message")}, ${count(rounds, "round")})`,
      broken ? `: ${broken}. The run stopped there, with no verdict on:` : ":",
    ),
    element("ul", {}, ...others.map((name) => element("li", {}, name))),
    finding && element("p", { class: "bad" }, "The run has a finding: see the result below."),
  );
}

/**
 * Keeps an element as tall as the window has room for below its top.
 *
 * @param {HTMLElement} stage
 * @param {AbortSignal} signal
 */
function fillWindow(stage, signal) {
  function fit() {
    const room = innerHeight - (stage.getBoundingClientRect().top + scrollY) - BOTTOM_MARGIN;
    stage.style.setProperty("--room", `${Math.max(LEAST_HEIGHT, Math.floor(room))}px`);
  }
  const observer = new ResizeObserver(() => requestAnimationFrame(fit));
  observer.observe(stage);
  observer.observe(document.body);
  addEventListener("resize", fit, { signal });
  signal.addEventListener("abort", () => observer.disconnect());
}

/** @param {string} text */
function checksum(text) {
  let sum = 0;
  for (const letter of text) sum = Math.imul(sum, 31) + letter.charCodeAt(0);
  return (sum >>> 0).toString(36);
}
