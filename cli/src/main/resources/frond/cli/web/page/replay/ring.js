// Lays out the nodes that a deadlock's traffic passes: the cycle as a ring, the rest around it.

import * as d3 from "d3";
import { centre, layoutOf } from "../map/layout.js";
import { onCircle } from "../map/shapes.js";
import { linkOf, neighbours } from "../model/network.js";

/** @import {Network, Point} from "../types.js" */

const BEYOND_RING = 0.62;

/**
 * @param {Network} network
 * @param {number[]} cycle its nodes, in order
 * @param {number[]} ways all that packets take
 * @returns {{points: Point[], nodes: number[], neighbours: number[][], inside: number}} `nodes`
 *   are those to draw; `inside` is 1 if that is on the right of the cycle, and else -1
 */
export function ringLayout(network, cycle, ways) {
  const ring = [...new Set(cycle)];
  const turns = turnsAsOnTheMap(network, ring);
  const places = new Map(ring.map((node, at) => [node, { turns: turns[at], depth: 0 }]));
  const lists = neighbours({ ...network, links: ways.map((way) => network.links[linkOf(way)]) });
  for (const [node, from] of places) {
    const next = [...new Set(lists[node])].filter((other) => !places.has(other));
    const gap = Math.min(0.08, 0.9 / ring.length / next.length) / (1 + from.depth);
    next.forEach((other, at) => {
      const aside = (at - (next.length - 1) / 2) * gap + (from.depth > 0 ? gap : 0);
      places.set(other, { turns: from.turns + aside, depth: from.depth + 1 });
    });
  }
  const deepest = d3.max(places.values(), (place) => place.depth) || 1;
  const step = BEYOND_RING / Math.sqrt(deepest);
  return {
    nodes: [...places.keys()],
    neighbours: lists,
    inside: turns[1] > turns[0] ? 1 : -1,
    points: network.nodes.map((_, node) => {
      const place = places.get(node);
      if (!place) return [0, 0];
      const [x, y] = onCircle(place.turns, 1 + step * place.depth);
      return [1.15 * x, y];
    }),
  };
}

/**
 * Even places round a circle, turned and mirrored to be most like the map.
 *
 * @param {Network} network
 * @param {number[]} ring
 */
function turnsAsOnTheMap(network, ring) {
  if (ring.length === 2) return [-0.25, 0.25];
  const points = ring.map((node) => layoutOf(network).points[node]);
  const [centreX, centreY] = centre(points);
  const choices = d3
    .cross([1, -1], d3.range(2 * ring.length))
    .map(([sense, start]) => ring.map((_, at) => (start / 2 + sense * at) / ring.length));
  /** @param {number[]} turns */
  const likeness = (turns) =>
    d3.sum(points, ([x, y], at) => {
      const [ringX, ringY] = onCircle(turns[at]);
      return ringX * (x - centreX) + ringY * (y - centreY);
    });
  return choices[d3.maxIndex(choices, likeness)];
}
