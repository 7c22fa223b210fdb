// Reads interval tables.

import * as d3 from "d3";
import { head } from "./network.js";

/** @import {Network, Tables} from "../types.js" */

/**
 * The labels `[from, to)` go by one way. Where `entries` is above 1, each label is an entry.
 *
 * @typedef {{from: number, to: number, way: number, entries: number}} Run
 */

/**
 * @param {Tables} tables
 * @param {number} node
 * @returns {Run[]}
 */
export function runsOf(tables, node) {
  const flat = tables.runs[node];
  return d3.range(0, flat.length, 4).map((at) => {
    const [from, to, way, entries] = flat.slice(at, at + 4);
    return { from, to, way, entries };
  });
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
  return runs.find((run) => (label - run.from + size) % size < span(run, size));
}

/**
 * Follows the tables as a packet would.
 *
 * @param {Network} network
 * @param {Tables} tables
 * @param {number} source
 * @param {number} destination
 */
export function walk(network, tables, source, destination) {
  const nodes = [source];
  const ways = [];
  const seen = new Set();
  let node = source;
  while (node !== destination && !seen.has(node)) {
    seen.add(node);
    const run = lookUp(runsOf(tables, node), tables.labels[destination], tables.labels.length);
    const isOtherHost = network.nodes[node].host && node !== source;
    if (!run || isOtherHost || (run.way % 2 === 1 && network.links[run.way >> 1].oneWay)) break;
    node = head(network, run.way);
    ways.push(run.way);
    nodes.push(node);
  }
  return { nodes, ways, delivered: node === destination };
}
