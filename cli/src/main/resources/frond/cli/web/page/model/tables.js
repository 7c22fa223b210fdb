// Reads interval tables.

import * as d3 from "d3";
import { head } from "./network.js";

/** @import {Network, Tables} from "../types.js" */

/**
 * The labels `[from, to)` share some ways. Where `entries` is above 1, each label is an entry. Runs
 * with the same choices have the same `hop`.
 *
 * @typedef {{way: number, share: number}} Choice
 * @typedef {{from: number, to: number, hop: number, choices: Choice[], entries: number}} Run
 */

/**
 * @param {Tables} tables
 * @param {number} node
 * @returns {Run[]}
 */
export function runsOf(tables, node) {
  const flat = tables.runs[node];
  const groups = tables.groups[node].map(({ ways, weights }) => {
    const total = d3.sum(weights) || 1;
    return ways.map((way, at) => ({ way, share: weights[at] / total }));
  });
  return d3.range(0, flat.length, 4).map((at) => {
    const [from, to, hop, entries] = flat.slice(at, at + 4);
    return {
      from,
      to,
      hop,
      choices: hop < 0 ? groups[-1 - hop] : [{ way: hop, share: 1 }],
      entries,
    };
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

/** How a path ends, from best to worst. */
const [DELIVERED, LOST, LOOP] = [0, 1, 2];
/** Shares whose logarithms differ by less are equal, and then the first port wins. */
const ROUNDING = 1e-9;

/**
 * What follows a node: the worst ending, the likeliest way to it, and how many paths there are.
 *
 * @typedef {{ending: number, logShare: number, way?: number, paths: number}} Fate
 */

/**
 * Follows the tables as `frond trace` does: by the path with the largest share, or by one that
 * fails if any does. `taken` has the ways of all paths.
 *
 * @param {Network} network
 * @param {Tables} tables
 * @param {number} source
 * @param {number} destination
 */
export function walk(network, tables, source, destination) {
  /** @param {number} node */
  function choicesAt(node) {
    if (node === destination || (network.nodes[node].host && node !== source)) return [];
    const run = lookUp(runsOf(tables, node), tables.labels[destination], tables.labels.length);
    return (run?.choices ?? []).filter(
      ({ way, share }) => share > 0 && !(way % 2 === 1 && network.links[way >> 1].oneWay),
    );
  }

  /** @type {Map<number, Fate>} */
  const fates = new Map();
  const fateOf = (/** @type {number} */ node) => /** @type {Fate} */ (fates.get(node));
  /** @type {number[]} */
  const taken = [];
  /** @param {number} node */
  function enter(node) {
    const choices = choicesAt(node);
    taken.push(...choices.map((choice) => choice.way));
    fates.set(node, { ending: LOOP, logShare: 0, paths: 1 }); // for a packet that comes back
    return { node, choices };
  }

  const stack = [enter(source)];
  while (stack.length > 0) {
    const { node, choices } = stack[stack.length - 1];
    const unseen = choices.find(({ way }) => !fates.has(head(network, way)));
    if (unseen) {
      stack.push(enter(head(network, unseen.way)));
    } else {
      const onward = choices.map(({ way, share }) => {
        const later = fateOf(head(network, way));
        return { ...later, logShare: later.logShare + Math.log(share), way };
      });
      const end = { ending: node === destination ? DELIVERED : LOST, logShare: 0, paths: 1 };
      fates.set(node, onward.length > 0 ? worstOf(onward) : end);
      stack.pop();
    }
  }

  const nodes = [source];
  const ways = [];
  const seen = new Set();
  let node = source;
  for (let { way } = fateOf(node); way !== undefined && !seen.has(node); { way } = fateOf(node)) {
    seen.add(node);
    node = head(network, way);
    ways.push(way);
    nodes.push(node);
  }
  const { ending, logShare, paths } = fateOf(source);
  return { nodes, ways, taken, paths, share: Math.exp(logShare), delivered: ending === DELIVERED };
}

/** @param {Fate[]} fates */
function worstOf(fates) {
  const worst = fates.reduce((best, other) =>
    other.ending > best.ending ||
    (other.ending === best.ending && other.logShare > best.logShare + ROUNDING)
      ? other
      : best,
  );
  return { ...worst, paths: d3.sum(fates, (fate) => fate.paths) };
}
