// Finds fat trees and leaf-spine fabrics by their links alone, and lays them out in tiers.

import * as d3 from "d3";
import { hopsFrom, neighbours, partsOf } from "../model/network.js";
import { byName } from "../ui/controls.js";

/** @import {Network} from "../types.js" */
/** @import {Layout} from "./layout.js" */

/**
 * A guess at a fabric's tiers.
 *
 * @typedef {object} Guess
 * @property {number[]} leaves
 * @property {number[]} tiers by node: 0 for a leaf, and -1 for a host
 * @property {number} height how many tiers of switches there are
 * @property {number} wired the share of a whole fabric's links that it has
 */

const MOST_TIERS = 4;
/** A fabric may lack some links. A cube has 75% of a leaf-spine's, and is no fabric. */
const LEAST_WIRED = 0.8;
const LEAST_HOSTS_ON_LEAVES = 0.8;
const MOST_DEGREES_TRIED = 8;
/** In a fabric this small, a few lost links can leave a core switch as few as a leaf has. */
const MOST_SWITCHES_TRIED_SINGLY = 64;
/** The share of a row that goes to the gaps between pods. */
const GAPS = 0.14;

/**
 * @param {Network} network
 * @returns {Layout | undefined}
 */
export function inTiers(network) {
  const lists = neighbours(network).map((list) => [...new Set(list)]);
  const tiers = tiersOf(network, lists);
  return tiers && { rows: true, points: places(network, lists, tiers) };
}

/**
 * The leaves are the switches with hosts, or those with the fewest neighbours, or every other one.
 *
 * @param {Network} network
 * @param {number[][]} all lists of neighbours
 */
function tiersOf({ nodes }, all) {
  const isSwitch = (/** @type {number} */ node) => !nodes[node].host;
  const lists = all.map((list, node) => (isSwitch(node) ? list.filter(isSwitch) : []));
  const switches = d3.range(nodes.length).filter((node) => lists[node].length > 0);
  const hostsOn = (/** @type {number[]} */ some) =>
    d3.sum(some, (node) => all[node].length - lists[node].length);
  const hosts = hostsOn(switches);
  const links = d3.sum(lists, (list) => list.length) / 2;
  if (switches.length < 3 || (hosts === 0 && links <= switches.length)) return undefined;

  const hops = hopsFrom(lists, switches[0]);
  if (switches.some((node) => hops[node] < 0)) return undefined;
  const degrees = d3.sort(new Set(switches.map((node) => lists[node].length)));
  const guess = (/** @type {number[]} */ leaves) => guessFrom(lists, switches, leaves);
  const guesses = [
    switches.filter((node) => hostsOn([node]) > 0),
    ...[0, 1].map((side) => switches.filter((node) => hops[node] % 2 === side)),
    ...degrees
      .slice(0, MOST_DEGREES_TRIED)
      .map((most) => switches.filter((node) => lists[node].length <= most)),
  ].map(guess);
  if (switches.length <= MOST_SWITCHES_TRIED_SINGLY) {
    guesses.push(...guesses.map((each) => improved(each, guess)));
  }
  const fitting = guesses.filter(
    ({ leaves, wired }) => wired >= LEAST_WIRED && hostsOn(leaves) >= LEAST_HOSTS_ON_LEAVES * hosts,
  );
  const [best] = d3.sort(
    fitting,
    (each) => each.height,
    (each) => -each.wired,
    (each) => -each.leaves.length,
  );
  return best?.tiers;
}

/**
 * In a whole fabric, the links between two tiers make blocks in which each switch below is joined
 * to each above, and there are no others.
 *
 * @param {number[][]} lists of neighbours among the switches
 * @param {number[]} switches
 * @param {number[]} leaves
 * @returns {Guess}
 */
function guessFrom(lists, switches, leaves) {
  const tiers = hopsFrom(lists, ...leaves);
  const rows = d3.group(switches, (node) => tiers[node]);
  const height = rows.size;
  const narrow = [...rows.values()].some((row) => row.length > 2 * leaves.length);
  if (height < 2 || height > MOST_TIERS || narrow) return { leaves, tiers, height, wired: 0 };
  const peers = (/** @type {number} */ node) => lists[node].filter((n) => tiers[n] === tiers[node]);
  const level = d3.sum(switches, (node) => peers(node).length) / 2;
  let whole = level;
  for (let tier = 1; tier < height; tier++) {
    const blocks = partsWithin(lists, tiers, tier - 1, tier);
    const [below, above] = [tier - 1, tier].map((each) =>
      d3.group(rows.get(each) ?? [], (node) => blocks[node]),
    );
    whole += d3.sum(above, ([block, some]) => some.length * (below.get(block)?.length ?? 0));
  }
  const links = d3.sum(lists, (list) => list.length) / 2;
  return { leaves, tiers, height, wired: (links - level) / whole };
}

/**
 * Drops one leaf after another, while that makes the guess more like a fabric.
 *
 * @param {Guess} first
 * @param {(leaves: number[]) => Guess} guess
 */
function improved(first, guess) {
  let best = first;
  for (const leaf of first.wired > 0 ? first.leaves : []) {
    const other = guess(best.leaves.filter((each) => each !== leaf));
    if (other.wired > best.wired && other.height <= best.height) best = other;
  }
  return best;
}

/**
 * The parts that the links from tier to tier join, within a range of tiers.
 *
 * @param {number[][]} lists
 * @param {number[]} tiers
 * @param {number} lowest
 * @param {number} highest
 * @param {number[]} [order]
 */
function partsWithin(lists, tiers, lowest, highest, order) {
  const within = (/** @type {number} */ node) => tiers[node] >= lowest && tiers[node] <= highest;
  const kept = lists.map((list, node) =>
    list.filter((other) => within(node) && within(other) && tiers[other] !== tiers[node]),
  );
  return partsOf(kept, order);
}

/**
 * Each pod stands together, and so does each plane of the core; names decide the rest. Tiers whose
 * links run further across are further apart, so that those pass the other nodes of a row.
 *
 * @param {Network} network
 * @param {number[][]} lists of neighbours
 * @param {number[]} tiers
 * @returns {import("../types.js").Point[]}
 */
function places({ nodes, links }, lists, tiers) {
  const named = d3.sort(nodes.keys(), (a, b) => byName(nodes[a].name, nodes[b].name));
  const order = d3.sort(named, (node) => tiers[node]);
  const ranks = new Map(order.map((node, rank) => [node, rank]));
  const top = d3.max(tiers) ?? 0;
  /** @type {(lowest: number, highest: number) => (node: number) => number} */
  const partIn = (lowest, highest) => {
    const parts = partsWithin(lists, tiers, lowest, highest, order);
    return (node) => ranks.get(parts[node]) ?? 0;
  };
  const xs = nodes.map(() => 0);
  /** @type {(row: number[], groupOf: (node: number) => unknown) => void} */
  const spread = (row, groupOf) => {
    const groups = [...new Set(row.map(groupOf))];
    row.forEach((node, at) => {
      const gaps = (groups.indexOf(groupOf(node)) + 0.5) / groups.length;
      xs[node] = ((1 - GAPS) * (at + 0.5)) / row.length + GAPS * gaps;
    });
  };
  const rowAt = (/** @type {number} */ tier) => order.filter((node) => tiers[node] === tier);
  for (let tier = 0; tier <= top; tier++) {
    const pods = d3.range(top - 1, Math.max(0, tier - 1), -1).map((highest) => partIn(0, highest));
    const planes = d3.range(1, tier + 1).map((lowest) => partIn(lowest, top));
    const keys = [...pods, ...planes, (/** @type {number} */ node) => ranks.get(node)];
    spread(d3.sort(rowAt(tier), ...keys), pods[0] ?? (() => 0));
  }
  const under = lists.map((list) =>
    d3.mean(list, (node) => (tiers[node] < 0 ? undefined : xs[node])),
  );
  spread(
    d3.sort(rowAt(-1), (node) => under[node] ?? 1),
    (node) => under[node],
  );

  const across = d3.rollup(
    links,
    (some) => d3.max(some, ({ a, b }) => Math.abs(xs[a] - xs[b])) ?? 0,
    ({ a, b }) => Math.max(tiers[a], tiers[b]),
  );
  const heights = d3.cumsum(d3.range(top + 1), (tier) => 0.14 + 0.4 * (across.get(tier) ?? 0));
  return nodes.map((_, node) => [xs[node], -(heights[tiers[node]] ?? 0)]);
}
