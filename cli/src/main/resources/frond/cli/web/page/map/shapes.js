// The textbook drawings of the generators' networks, which forces would only blur.

import * as d3 from "d3";

/** @import {Network, Point} from "../types.js" */
/** @import {Layout} from "./layout.js" */

const LONGEST_ROW = 48;
const WRAP_BOW = 0.42;

/**
 * @param {Network} network
 * @returns {Layout | undefined}
 */
export function shapeOf(network) {
  const [, kind, sizes] = /^([a-z]+):([\dx,]+)$/.exec(network.name.toLowerCase()) ?? [];
  const [first, second, third] = (sizes ?? "").split(/[x,]/).map(Number);
  const count = network.nodes.length;
  switch (kind) {
    case "ring":
      return { points: d3.range(count).map((node) => onCircle(node / count)) };
    case "dragonfly":
      return groups(count, first);
    case "line":
      return snake(count);
    case "mesh":
    case "torus":
      return third || first * second !== count ? undefined : grid(network, second);
    case "hypercube":
      return { points: d3.range(count).map((node) => corner(node, first)) };
    case "tree":
      return levels(
        d3.range(first + 1).map((depth) => second ** depth),
        count,
      );
    default:
      return undefined;
  }
}

/**
 * Clockwise from the top.
 *
 * @param {number} turns
 * @returns {Point}
 */
export function onCircle(turns, radius = 1) {
  return d3.pointRadial(2 * Math.PI * turns, radius);
}

/**
 * @param {number} count
 * @returns {Layout}
 */
function snake(count) {
  const columns = Math.max(10, Math.ceil(Math.sqrt(2 * count)));
  return {
    points: d3.range(count).map((node) => {
      const row = Math.floor(node / columns);
      return [row % 2 === 0 ? node % columns : columns - 1 - (node % columns), row];
    }),
  };
}

/**
 * A link that wraps round bends, to pass beside the nodes between its ends.
 *
 * @param {Network} network
 * @param {number} columns
 * @returns {Layout}
 */
function grid(network, columns) {
  /** @type {Point[]} */
  const points = network.nodes.map((_, node) => [
    1.3 * (node % columns),
    Math.floor(node / columns),
  ]);
  return {
    points,
    bow(link) {
      const [[ax, ay], [bx, by]] = [points[network.links[link].a], points[network.links[link].b]];
      return Math.hypot(ax - bx, ay - by) > 1.5 ? WRAP_BOW : 0;
    },
    room: [
      [0, -WRAP_BOW / 2],
      [1.3 * (columns - 1) + WRAP_BOW / 2, 0],
    ],
  };
}

/**
 * Small circles of `size` nodes, on a large one.
 *
 * @param {number} count
 * @param {number} size
 * @returns {Layout}
 */
function groups(count, size) {
  const radius = Math.min(0.4, (1.7 * size) / count);
  return {
    points: d3.range(count).map((node) => {
      const turns = Math.floor(node / size) * (size / count);
      const [[x, y], [dx, dy]] = [onCircle(turns), onCircle(turns + (node + 0.5) / size, radius)];
      return [x + dx, y + dy];
    }),
  };
}

/**
 * Each dimension has a direction of its own; and a length, where corners would else coincide.
 *
 * @param {number} node
 * @param {number} dimensions
 * @returns {Point}
 */
function corner(node, dimensions) {
  const growth = Number.isInteger(Math.log2(dimensions)) ? 0 : 0.17;
  const steps = d3
    .range(dimensions)
    .filter((bit) => (node >> bit) & 1)
    .map((bit) => onCircle(0.25 + bit / (2 * dimensions), 1 + growth * bit));
  return [d3.sum(steps, ([x]) => x), d3.sum(steps, ([, y]) => y)];
}

/**
 * A tree's levels from its root down; long ones make rings instead.
 *
 * @param {number[]} sizes
 * @param {number} count
 * @returns {Layout | undefined}
 */
function levels(sizes, count) {
  if (d3.sum(sizes) !== count) return undefined;
  const asRings = sizes.some((size) => size > LONGEST_ROW);
  return {
    points: sizes.flatMap((size, level) =>
      d3.range(size).map((at) => {
        const share = (at + 0.5) / size;
        /** @type {Point} */
        const inRow = [share, (0.6 * level) / sizes.length];
        return asRings ? onCircle(share, level) : inRow;
      }),
    ),
  };
}
