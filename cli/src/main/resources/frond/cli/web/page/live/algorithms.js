// Runs any algorithm of `frond run`, and steps through its space-time diagram.

import * as d3 from "d3";
import { form, labelled, numberField, select } from "../ui/controls.js";
import { box, card, element, problem, tiles } from "../ui/dom.js";
import { saveButton } from "../ui/figure.js";
import { count, whole } from "../ui/format.js";
import { player } from "../ui/player.js";

/** @import {Algorithm, AlgorithmRun, Live, View} from "../types.js" */

const INPUTS = [
  { value: "named", text: "by name" },
  { value: "open", text: "the open network" },
  { value: "file", text: "a file" },
];

let lastChosen = "chandy-misra";

/** @type {View} */
export const algorithmsView = {
  id: "algorithms",
  title: "Algorithms",
  async render(context) {
    const live = /** @type {Live} */ (context.live);
    const { algorithms } = live.menu;
    const chosen = () => algorithms.find((each) => each.name === lastChosen) ?? algorithms[0];
    const name = element("input", { type: "text", class: "wide", "aria-label": "Input name" });
    const file = element("input", { type: "file", "aria-label": "Input file" });
    const showInput = () => {
      name.hidden = input.value !== "named";
      file.hidden = input.value !== "file";
    };
    const input = select(INPUTS, "named", showInput);
    const seed = numberField(1, {});
    const options = box("controls");
    const summary = element("p", { class: "caption" });
    const outcome = box("stack");
    let running = new AbortController();

    /**
     * @param {AbortSignal} signal
     * @returns {Promise<AlgorithmRun>}
     */
    async function ask(signal) {
      const request = {
        algorithm: chosen().name,
        seed: seed.valueAsNumber,
        options: valuesOf(options),
      };
      if (input.value !== "file") {
        const source =
          input.value === "open" ? { choice: live.choice } : { input: name.value.trim() };
        return live.job("run", { ...request, ...source }, signal);
      }
      if (!file.files?.[0]) throw new Error("Choose a file first.");
      return live.upload("run/file", file.files[0], { request: JSON.stringify(request) }, signal);
    }

    async function run() {
      running.abort();
      const { signal } = (running = new AbortController());
      const shown = await ask(signal).then(
        (result) => figuresOf(result, AbortSignal.any([signal, context.signal])),
        (error) => [problem(error)],
      );
      if (!signal.aborted) outcome.replaceChildren(...shown);
    }

    /** @param {string} algorithm */
    function choose(algorithm) {
      lastChosen = algorithm;
      [input.value, name.value, summary.textContent] = ["named", chosen().sample, chosen().summary];
      options.replaceChildren(...chosen().options.map(optionField));
      showInput();
      return run();
    }

    const controls = form(
      run,
      labelled("Algorithm", algorithmList(algorithms, chosen().name, choose)),
      labelled("Input", input),
      name,
      file,
      labelled("Seed", seed),
      options,
      element("button", { class: "primary" }, "Run"),
    );
    await choose(chosen().name);
    return [box("card", controls, summary), outcome];
  },
};

/**
 * Grouped by job, with which each summary starts.
 *
 * @param {Algorithm[]} algorithms
 * @param {string} chosen
 * @param {(name: string) => void} onChange
 */
function algorithmList(algorithms, chosen, onChange) {
  const list = select([], undefined, onChange);
  for (const [label, group] of d3.group(algorithms, (each) => each.summary.split(":")[0])) {
    list.append(element("optgroup", { label }, ...group.map((each) => new Option(each.name))));
  }
  list.value = chosen;
  return list;
}

/** @param {Algorithm["options"][0]} option */
function optionField({ name, label, description }) {
  const field = element("input", {
    name,
    type: label ? "text" : "checkbox",
    placeholder: label ?? "",
  });
  return Object.assign(labelled(name, field), { title: description });
}

/** @param {HTMLElement} options */
function valuesOf(options) {
  const given = [...options.querySelectorAll("input")].filter((field) =>
    field.type === "checkbox" ? field.checked : field.value.trim() !== "",
  );
  return Object.fromEntries(given.map((field) => [field.name, field.value.trim()]));
}

/**
 * @param {AlgorithmRun} run
 * @param {AbortSignal} signal
 */
function figuresOf(run, signal) {
  const { violation, properties, steps } = run;
  const headline = tiles([
    {
      name: "Properties",
      value: violation ? "Broken" : "All held",
      detail: violation ?? count(properties.length, "was checked", "were checked"),
      tone: violation ? "bad" : "good",
    },
    { name: "Messages", value: whole(run.messages) },
    { name: "Rounds", value: whole(run.rounds), detail: "the longest chain of messages" },
    {
      name: "Steps",
      value: whole(steps.length),
      detail: run.moreSteps ? "drawn; the run has more" : "",
    },
  ]);
  const result = card("Result", [], box("scroller", element("pre", {}, run.result.join("\n"))));
  return [headline, stepper(run, signal), result];
}

/**
 * @param {AlgorithmRun} run
 * @param {AbortSignal} signal
 */
function stepper({ diagram, steps }, signal) {
  // The page has its own rules for the diagram, and allows no others.
  const bare = diagram.replace(/<style>.*?<\/style>/s, "");
  const parsed = new DOMParser().parseFromString(bare, "image/svg+xml");
  const svg = /** @type {SVGSVGElement} */ (parsed.querySelector("svg"));
  const rows = [...svg.children].filter((child) => child.localName === "g");
  const scroller = Object.assign(box("diagram", svg), { tabIndex: 0 });
  keepNamesInSight(svg, scroller);
  const words = element("p", { class: "step", "aria-live": "polite" });
  const controls = player({
    stops: d3.range(steps.length + 1).map((step) => step / steps.length),
    seconds: Math.min(90, 0.6 * steps.length),
    signal,
    show(position) {
      const done = Math.floor(position * steps.length + 1e-6);
      rows.forEach((row, at) =>
        row.setAttribute("class", at >= done ? "later" : at === done - 1 ? "current" : ""),
      );
      words.textContent = steps[done - 1] ?? "Nothing has happened yet.";
      const y = Number(rows[done - 1]?.querySelector(".tick")?.getAttribute("y") ?? 0);
      scroller.scrollTop = y - 0.7 * scroller.clientHeight;
      return `${done} of ${steps.length}`;
    },
  });
  controls.seek(1); // the diagram is not in the page yet, so it stays scrolled to its top
  const made = card(
    "Space-time diagram",
    [saveButton("space-time", () => svg)],
    controls.element,
    words,
    scroller,
  );
  made.dataset.figure = "space-time";
  return made;
}

/**
 * A copy of the processes' names follows the top edge.
 *
 * @param {SVGSVGElement} svg
 * @param {HTMLElement} scroller
 */
function keepNamesInSight(svg, scroller) {
  const names = [...svg.querySelectorAll(".name")];
  const top = Number(names[0]?.getAttribute("y") ?? 0) - 16;
  const copy = d3.select(svg).append("g").attr("data-unsaved", "");
  copy
    .append("rect")
    .attr("class", "backdrop")
    .attr("y", top - 1)
    .attr("width", "100%")
    .attr("height", 25);
  for (const name of names) copy.append(() => /** @type {Element} */ (name.cloneNode(true)));
  scroller.addEventListener("scroll", () =>
    copy.attr("transform", `translate(0 ${Math.max(0, scroller.scrollTop - top)})`),
  );
}
