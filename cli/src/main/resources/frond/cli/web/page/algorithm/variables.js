// Every node's variables after a step, with the node that took it in sight and its changes marked.

import * as d3 from "d3";
import { byName } from "../ui/controls.js";
import { box, element } from "../ui/dom.js";
import { whole } from "../ui/format.js";

/** @import {AlgorithmRun, Variables} from "../types.js" */

/** More variables than this are listed in one cell for each node. */
const MOST_COLUMNS = 4;
/** So many nodes are shown at a time, since a browser is slow to lay out more. */
const MOST_ROWS = { inColumns: 1000, listed: 50 };

/** @param {AlgorithmRun} run */
export function variablesTable({ nodes, steps, initialVariables }) {
  const stepsOf = d3.group(d3.range(steps.length), (at) => steps[at].node);
  const columns = columnsFor([...initialVariables, ...steps.map((step) => step.variables)]);
  const mostRows = columns ? MOST_ROWS.inColumns : MOST_ROWS.listed;
  const titles = ["Node", ...(columns ?? ["Variables"])];
  const head = element("tr", {}, ...titles.map((title) => element("th", { scope: "col" }, title)));
  const body = element("tbody");
  const caption = element("caption", { class: "caption" });
  const scroller = box(
    "variables",
    element("table", {}, caption, element("thead", {}, head), body),
  );
  scroller.classList.toggle("listed", !columns);
  scroller.tabIndex = 0;
  scroller.dataset.table = "variables";
  /** @type {Map<number, {row: HTMLElement, shows: string}>} by node */
  let rows = new Map();

  /**
   * @param {number} node
   * @param {number} taken how many of its steps
   * @returns {Variables}
   */
  function after(node, taken) {
    const values = { ...initialVariables[node] };
    for (const at of stepsOf.get(node)?.slice(0, taken) ?? []) {
      Object.assign(values, steps[at].variables);
    }
    return values;
  }

  /**
   * @param {number} node
   * @param {number} taken
   * @param {boolean} acting
   */
  function cells(node, taken, acting) {
    const values = after(node, taken);
    const before = acting ? after(node, taken - 1) : values;
    const marked = (/** @type {string} */ name, /** @type {string} */ text) =>
      element(values[name] === before[name] ? "span" : "mark", {}, text);
    const contents = columns
      ? columns.map((name) => [marked(name, values[name])])
      : [
          inReadingOrder(Object.keys(values)).map((name) =>
            marked(name, `${name} = ${values[name]}`),
          ),
        ];
    return [
      element("th", { scope: "row" }, nodes[node]),
      ...contents.map((content) => element("td", {}, ...content)),
    ];
  }

  /** @param {number} node */
  function listNodesRound(node) {
    const first = node - (node % mostRows);
    const listed = d3.range(first, Math.min(nodes.length, first + mostRows));
    rows = new Map(listed.map((each) => [each, { row: element("tr"), shows: "" }]));
    body.replaceChildren(...[...rows.values()].map(({ row }) => row));
    if (nodes.length > mostRows) {
      caption.textContent = `Nodes ${whole(first + 1)} to ${whole(first + listed.length)} of ${whole(nodes.length)}.`;
    }
  }

  /** Scrolls the table alone, and only if it must. */
  function follow() {
    const row = body.querySelector(".acting");
    const view = scroller.getBoundingClientRect();
    for (const target of [row, row?.querySelector("mark")]) {
      if (!target) continue;
      const { top, bottom } = target.getBoundingClientRect();
      const above = top - view.top - head.offsetHeight;
      const below = view.bottom - bottom;
      if (above < 0 || below < 0) scroller.scrollTop += Math.min(above, (above - below) / 2);
    }
  }
  new ResizeObserver(follow).observe(scroller);

  return {
    element: scroller,
    /** @param {number} at */
    show(at) {
      if (!rows.has(steps[at].node)) listNodesRound(steps[at].node);
      for (const [node, entry] of rows) {
        const taken = d3.bisectRight(stepsOf.get(node) ?? [], at);
        const acting = node === steps[at].node;
        const shows = `${taken} ${acting}`;
        if (shows === entry.shows) continue;
        entry.shows = shows;
        entry.row.className = acting ? "acting" : "";
        entry.row.replaceChildren(...cells(node, taken, acting));
      }
      follow();
    },
  };
}

/**
 * The names of the variables, if they are few and every node always has them all.
 *
 * @param {Variables[]} records
 */
function columnsFor(records) {
  const names = Object.keys(records[0]);
  const same = records.every((record) => String(Object.keys(record)) === String(names));
  return same && names.length <= MOST_COLUMNS ? names : undefined;
}

/**
 * Plain variables first, and then the entries of tables by their key, so that D[a] is beside Nb[a].
 *
 * @param {string[]} names
 */
function inReadingOrder(names) {
  const keyOf = (/** @type {string} */ name) => /\[.*/s.exec(name)?.[0] ?? "";
  return names.sort((a, b) => byName(keyOf(a), keyOf(b)));
}
