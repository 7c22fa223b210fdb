// Where nodes go: on their coordinates, in a generator's own shape, in tiers, or by forces.

import * as d3 from "d3";
import { hopsFrom, neighbours } from "../model/network.js";
import { shapeOf } from "./shapes.js";
import { inTiers } from "./tiers.js";

/** @import {Network, Point} from "../types.js" */

/**
 * @typedef {object} Layout
 * @property {Point[]} points by node, in no unit
 * @property {(link: number) => number} [bow] how far a link bends aside, in the same unit
 * @property {Point[]} [room] more points that must be in sight, for links that bend
 * @property {number[]} [nodes] those that are drawn, if not all
 * @property {boolean} [rows] whether nodes stand in rows, which fill a map and which zoom only widens
 */

/** @typedef {d3.SimulationNodeDatum & {x: number, y: number}} Body */

const SIDE = 1000;
const LINK_LENGTH = 30;

/** @type {WeakMap<Network, Layout>} */
const done = new WeakMap();

/**
 * @param {Network} network
 * @returns {Layout}
 */
export function layoutOf(network) {
  const placed = network.nodes.filter((node) => node.x !== undefined);
  const hasPlaces =
    new Set(placed.map(({ x, y }) => `${x} ${y}`)).size >= Math.max(2, network.nodes.length / 4);
  const layout =
    done.get(network) ??
    (hasPlaces ? onPlaces(network) : (shapeOf(network) ?? inTiers(network) ?? byForces(network)));
  done.set(network, layout);
  return layout;
}

/**
 * Nodes without a place go among their neighbours, and crowded ones move just apart.
 *
 * @param {Network} network
 */
function onPlaces(network) {
  const homes = places(network);
  const room = ((homes.length > 200 ? 0.16 : 0.26) * SIDE) / Math.sqrt(Math.max(36, homes.length));
  const lists = neighbours(network);
  const guesses = [...homes];
  for (let round = 0; round < 30; round++) {
    lists.forEach((list, node) => {
      const known = list.flatMap((other) => (guesses[other] ? [guesses[other]] : []));
      if (!homes[node] && known.length > 0) guesses[node] = centre(known);
    });
  }
  const bodies = guesses.map((guess) => ({ x: guess?.[0] ?? 0, y: guess?.[1] ?? 0 }));
  const starts = structuredClone(bodies);
  const pull = (/** @type {unknown} */ _, /** @type {number} */ node) => (homes[node] ? 0.2 : 0.02);
  const forces = d3
    .forceSimulation(bodies)
    .force("x", d3.forceX((_, node) => starts[node].x).strength(pull))
    .force("y", d3.forceY((_, node) => starts[node].y).strength(pull))
    .force("apart", d3.forceCollide(room).iterations(2));
  return settle(forces, 80);
}

/**
 * The stated places, scaled to a square of the usual side.
 *
 * @param {Network} network
 * @returns {(Point | undefined)[]}
 */
function places({ nodes, geographic }) {
  const raw = nodes.flatMap(({ x, y }) => (x === undefined ? [] : [{ x, y: y ?? 0 }]));
  const widest = (/** @type {(x: number) => number} */ turn) => width(raw.map(({ x }) => turn(x)));
  // A network round the Pacific is narrower with the world cut at Greenwich.
  const eastward = (/** @type {number} */ x) => (x + 360) % 360;
  const turn = geographic && widest(eastward) < 0.8 * widest((x) => x) ? eastward : Number;
  const narrowing = Math.cos(((d3.mean(raw, ({ y }) => Math.abs(y)) ?? 0) * Math.PI) / 180);
  /** @type {(x: number, y: number) => Point} */
  const project = (x, y) => (geographic ? [turn(x) * narrowing, -y] : [x, y]);
  const all = raw.map(({ x, y }) => project(x, y));
  const [left, top] = [0, 1].map((axis) => d3.min(all, (point) => point[axis]) ?? 0);
  const scale = SIDE / Math.max(...[0, 1].map((axis) => width(all.map((point) => point[axis]))));
  return nodes.map(({ x, y }) => {
    if (x === undefined) return undefined;
    const point = project(x, y ?? 0);
    return [(point[0] - left) * scale, (point[1] - top) * scale];
  });
}

/** @param {Network} network */
function byForces(network) {
  const bodies = untangled(neighbours(network));
  const links = network.links.map(({ a, b }) => ({ source: a, target: b }));
  const forces = d3
    .forceSimulation(bodies)
    .force("links", d3.forceLink(links).distance(LINK_LENGTH))
    .force("apart", d3.forceManyBody().strength(-60).theta(1.1))
    .force("x", d3.forceX().strength(0.015))
    .force("y", d3.forceY().strength(0.03));
  return settle(forces, Math.max(50, Math.min(300, 200_000 / bodies.length)));
}

/**
 * A start from which forces leave few crossings: each axis runs between two far nodes.
 *
 * @param {number[][]} lists of neighbours
 * @returns {Body[]}
 */
function untangled(lists) {
  const west = hopsFrom(
    lists,
    d3.maxIndex(
      hopsFrom(
        lists,
        d3.maxIndex(lists, (l) => l.length),
      ),
    ),
  );
  const east = hopsFrom(lists, d3.maxIndex(west));
  const north = hopsFrom(
    lists,
    d3.maxIndex(west, (hops, node) => Math.min(hops, east[node])),
  );
  const south = hopsFrom(
    lists,
    d3.maxIndex(north, (hops, node) => hops + Math.min(west[node], east[node])),
  );
  const jitter = d3.randomUniform.source(d3.randomLcg(1))(-0.5, 0.5);
  return lists.map((_, node) => ({
    x: ((west[node] - east[node]) / 2 + jitter()) * LINK_LENGTH,
    y: ((north[node] - south[node]) / 2 + jitter()) * LINK_LENGTH,
  }));
}

/**
 * @template {Body} B
 * @param {d3.Simulation<B, undefined>} forces
 * @param {number} ticks
 * @returns {Layout}
 */
function settle(forces, ticks) {
  forces
    .stop()
    .alphaDecay(1 - 0.005 ** (1 / ticks))
    .tick(Math.ceil(ticks));
  return { points: forces.nodes().map(({ x, y }) => [x, y]) };
}

/**
 * @param {Point[]} points
 * @returns {Point}
 */
export function centre(points) {
  return [d3.mean(points, ([x]) => x) ?? 0, d3.mean(points, ([, y]) => y) ?? 0];
}

/** @param {number[]} values */
function width(values) {
  const [least = 0, most = 0] = d3.extent(values);
  return most - least;
}
