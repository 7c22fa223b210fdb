// Reads interval tables.

import * as d3 from "d3";

/** @import {Tables} from "../types.js" */

/**
 * The labels `[from, to)` share some ways. Where `entries` is above 1, each label is an entry. Runs
 * with the same choices have the same `hop`.
 *
 * @typedef {{way: number, share: number}} Choice
 * @typedef {{from: number, to: number, hop: number, choices: Choice[], entries: number}} Run
 */

const byFirstLabel = d3.bisector((/** @type {Run} */ run) => run.from);

/**
 * @param {Tables} tables
 * @param {number} node
 * @param {number[]} [flat] the runs of another table of that node than its main one
 * @returns {Run[]} in order of their first labels
 */
export function runsOf(tables, node, flat = tables.runs[node]) {
  const groups = tables.groups[node].map(({ ways, weights }) => {
    const total = d3.sum(weights);
    return ways.map((way, at) => ({ way, share: weights[at] / total }));
  });
  const runs = d3.range(0, flat.length, 4).map((at) => {
    const [from, to, hop, entries] = flat.slice(at, at + 4);
    return {
      from,
      to,
      hop,
      choices: hop < 0 ? groups[-1 - hop] : [{ way: hop, share: 1 }],
      entries,
    };
  });
  return d3.sort(runs, (run) => run.from);
}

/**
 * @param {Tables} tables
 * @param {number} node
 */
export function backupRunsOf(tables, node) {
  return runsOf(tables, node, tables.backups?.[node] ?? []);
}

/**
 * How many labels a run spans, on a circle of so many.
 *
 * @param {Run} run
 * @param {number} size
 */
export function span({ from, to }, size) {
  return (to - from + size) % size || size;
}

/**
 * @template {Run} R
 * @param {R[]} runs
 * @param {number} label
 * @param {number} size
 */
export function lookUp(runs, label, size) {
  // Before the first run, only the last can hold a label, by wrapping round.
  const run = runs.at(byFirstLabel.right(runs, label) - 1);
  return run && (label - run.from + size) % size < span(run, size) ? run : undefined;
}
