// Chooses an algorithm of `frond run` and its input, and runs it.

import * as d3 from "d3";
import { stepper } from "../algorithm/stepper.js";
import { linkName } from "../model/network.js";
import { kept, state } from "../state.js";
import { button, form, labelled, numberField, select } from "../ui/controls.js";
import { box, card, download, element, problem } from "../ui/dom.js";
import { qualified } from "../ui/verdict.js";
import { runner } from "./runner.js";

/** @import {Algorithm, AlgorithmRun, Live, Network, View} from "../types.js" */

/**
 * @typedef {object} Source what an algorithm runs on
 * @property {object} request the members that name it to the server
 * @property {string} title
 * @property {string[]} warnings
 */

/** @type {View} */
export const algorithmsView = {
  id: "algorithms",
  title: "Algorithms",
  async render(context) {
    const live = /** @type {Live} */ (context.live);
    const network = await context.get("network");

    const list = algorithmList(live.menu.algorithms);
    const chosen = () =>
      /** @type {Algorithm} */ (live.menu.algorithms.find(({ name }) => name === list.value));
    const seed = kept("algorithms.seed", numberField(1, {}));
    const own = box("own");
    /** @type {ReturnType<typeof fieldsOf>} */
    let fields;

    /** @param {AbortSignal} signal */
    async function figures(signal) {
      const source = await fields.source(signal);
      const request = {
        algorithm: list.value,
        seed: seed.valueAsNumber,
        options: fields.options(),
        ...source.request,
      };
      /** @type {AlgorithmRun} */
      const run = await live.job("run", request, signal);
      const save = () =>
        live.job("run/diagram", request, signal).then(
          ({ svg }) => download("space-time.svg", "image/svg+xml", svg),
          (error) => signal.aborted || job.element.prepend(problem(error)),
        );
      const stage = stepper(run, {
        title: `${list.value} on ${source.title}, seed ${request.seed}`,
        summary: chosen().summary,
        identity: JSON.stringify(request),
        actions: [button("Save SVG", save, "quiet")],
        signal,
      });
      const result = card("Result", [], box("scroller", element("pre", {}, run.result.join("\n"))));
      result.dataset.figure = "result";
      return qualified([source, run], stage, result);
    }

    const job = runner(context, "algorithms", figures);
    const { run } = job;

    function showFields() {
      fields = fieldsOf(chosen(), live, network, run);
      own.replaceChildren(...fields.elements);
    }

    list.addEventListener("change", () => {
      showFields();
      run();
    });
    showFields();
    job.resume();
    const controls = form(
      run,
      labelled("Algorithm", list),
      labelled("Seed", seed),
      own,
      element("button", { class: "primary" }, "Run"),
    );
    return [box("stack algorithms", controls, job.element)];
  },
};

/**
 * Grouped by job, with which each summary starts.
 *
 * @param {Algorithm[]} algorithms
 */
function algorithmList(algorithms) {
  const list = select([]);
  for (const [label, group] of d3.group(algorithms, (each) => each.summary.split(":")[0])) {
    const items = group.map(({ name }) => new Option(name));
    list.append(element("optgroup", { label }, ...items));
  }
  list.value = "chandy-misra";
  return kept("algorithms.name", list);
}

/**
 * The fields that depend on the algorithm: its input, and its own options.
 *
 * @param {Algorithm} algorithm
 * @param {Live} live
 * @param {Network} network
 * @param {() => void} run
 */
function fieldsOf(algorithm, live, network, run) {
  const input = inputFields(algorithm, live, network, run);
  const options = algorithm.options.map(({ name, label, description }) => {
    const field = element("input", {
      name,
      type: label ? "text" : "checkbox",
      placeholder: label ?? "",
      title: description,
      ...(label === "NODE" && { list: "node-names" }),
    });
    return kept(`algorithms.${name.replace(/^-+/, "")}`, field);
  });
  const names = network.nodes.map(({ name }) => new Option(name));
  return {
    elements: [
      ...input.elements,
      ...options.map((field) => labelled(field.name, field)),
      element("datalist", { id: "node-names" }, ...names),
    ],
    source: input.source,
    options() {
      const given = options.filter((field) =>
        field.type === "checkbox" ? field.checked : field.value.trim() !== "",
      );
      return Object.fromEntries(given.map((field) => [field.name, field.value.trim()]));
    },
  };
}

/**
 * A network is the open one or a file, and transactions are an example or a file. A file goes to
 * the algorithm unread, since it may hold what no plan can, such as negative weights.
 *
 * @param {Algorithm} algorithm
 * @param {Live} live
 * @param {Network} network
 * @param {() => void} run
 */
function inputFields({ readsTopology, sample }, live, network, run) {
  const key = readsTopology ? "algorithms.network" : "algorithms.workload";
  const usual = { value: "usual", text: readsTopology ? "the open network" : "an example" };
  const kind = kept(key, select([usual, { value: "file", text: "a file" }]));
  const example = element("input", { type: "text", value: sample, "aria-label": "Example" });
  const picker = element("input", { type: "file", hidden: "", "aria-label": "Input file" });
  const choose = button("", () => picker.click());
  const directed = element("input", { type: "checkbox" });
  directed.checked = live.menu.directed;
  const oneWay = labelled("--directed", kept("algorithms.directed", directed));
  kept("algorithms.example", example);

  function showKind() {
    const isFile = kind.value === "file";
    example.hidden = isFile || readsTopology;
    choose.hidden = !isFile;
    oneWay.hidden = !isFile || !readsTopology;
    choose.textContent = picker.files?.[0]?.name ?? state.get(`${key}-name`) ?? "Choose…";
  }
  for (const control of [kind, picker, directed]) {
    control.addEventListener("change", () => {
      showKind();
      run();
    });
  }
  showKind();

  const failed = (live.choice?.failed ?? []).map((link) => linkName(network, link)).join(", ");
  const elsewhere = failed
    ? [`This run is not on ${network.name}, so the links that have failed there play no part.`]
    : [];

  /**
   * @param {AbortSignal} signal
   * @returns {Promise<Source>}
   */
  async function source(signal) {
    if (kind.value !== "file") {
      const name = example.value.trim();
      if (!readsTopology) return { request: { input: name }, title: name, warnings: elsewhere };
      const title = failed ? `${network.name} without ${failed}` : network.name;
      return { request: { choice: live.choice }, title, warnings: [] };
    }
    const [file] = picker.files ?? [];
    if (file) {
      state.set({ [`${key}-file`]: await live.keepFile(file, signal), [`${key}-name`]: file.name });
      picker.value = ""; // so that the same file can be chosen again after an edit
    }
    const upload = state.get(`${key}-file`);
    if (!upload) throw new Error("Choose a file first.");
    const title = state.get(`${key}-name`) ?? "a file";
    return { request: { upload, directed: directed.checked }, title, warnings: elsewhere };
  }

  return { elements: [labelled("Input", kind), example, choose, picker, oneWay], source };
}
