// Keeps a link off the nodes between its ends, since a line through a node reads as a stop there.

import * as d3 from "d3";

/** @import {Scene} from "./scene.js" */

/**
 * A node beside a link: at a share of its length, and so many pixels to its right.
 *
 * @typedef {{share: number, right: number, radius: number}} Obstacle
 */

/** In pixels, as is all here. A link bends to leave this much beside a node. */
const ROOM = 6;
/** A line that would leave less is broken off, so far from the node. */
const LEAST_ROOM = 2;
const [LEAST_BREAK, MOST_BREAK] = [3, 8];
/** What passing a node closely counts for, where touching one counts 1. */
const GRAZE = 0.1;
const BOW_STEP = 3;
const MOST_BOW = 96;
/** The most that anything is drawn beside a link. */
const MOST_ASIDE = 30;

/**
 * The nodes that a link between two others could touch, however it bends.
 *
 * @param {Scene} scene
 * @param {number[]} nodes
 * @param {number} a
 * @param {number} b
 * @param {number} ownBow
 */
export function obstaclesOf(scene, nodes, a, b, ownBow) {
  const [[ax, ay], [bx, by]] = [scene.points[a], scene.points[b]];
  const length = Math.hypot(bx - ax, by - ay);
  const [dx, dy] = [(bx - ax) / length, (by - ay) / length];
  /** @type {Obstacle[]} */
  const obstacles = [];
  for (const node of nodes) {
    const point = scene.points[node];
    const ahead = (point[0] - ax) * dx + (point[1] - ay) * dy;
    const right = (point[1] - ay) * dx - (point[0] - ax) * dy;
    const isBeside =
      ahead > 0 && ahead < length && Math.abs(right) < ownBow + MOST_BOW + MOST_ASIDE;
    if (isBeside && node !== a && node !== b) {
      obstacles.push({ share: ahead / length, right, radius: scene.radiusOf(node) });
    }
  }
  return d3.sort(obstacles, (obstacle) => obstacle.share);
}

/**
 * From a node's middle to a bowed line, which is taken to be straight nearby.
 *
 * @param {Obstacle} obstacle
 * @param {number} length
 * @param {number} bow
 */
function distance({ share, right }, length, bow, aside = 0) {
  const slope = (4 * (1 - 2 * share) * bow) / length;
  return Math.abs(right - aside - 4 * share * (1 - share) * bow) / Math.sqrt(1 + slope * slope);
}

/**
 * The least bow among those that come too near the fewest nodes.
 *
 * @param {Obstacle[]} obstacles
 * @param {number} length
 * @param {object} link
 * @param {number} link.fan how much further the outermost of its parallel links bend
 * @param {number} link.side which to try first, so that parallel links choose alike
 * @param {(bow: number) => boolean} link.fits whether it then stays on the map
 */
export function bowPast(obstacles, length, { fan, side, fits }) {
  /** @type {(bow: number, room: number) => number} */
  const touched = (bow, room) =>
    d3.sum(obstacles, (node) => {
      const fanHere = 4 * node.share * (1 - node.share) * fan;
      const edge = distance(node, length, bow) - node.radius - fanHere;
      return edge < LEAST_ROOM ? 1 : edge < Math.min(room, node.radius) ? GRAZE : 0;
    });
  let [best, fewest] = [0, touched(0, ROOM / 2)];
  const most = Math.min(MOST_BOW, length / 3);
  for (let more = BOW_STEP; fewest > 0 && more <= most; more += BOW_STEP) {
    for (const bow of [side * more, -side * more].filter(fits)) {
      const count = touched(bow, ROOM);
      if (count < fewest) [best, fewest] = [bow, count];
    }
  }
  return best;
}

/**
 * The parts of a line that touch no node, each from one share of its length to another.
 *
 * @param {Obstacle[]} obstacles
 * @param {number} length
 * @param {number} bow
 * @param {number} aside how far it runs to the right of its link
 */
export function stretchesPast(obstacles, length, bow, aside) {
  const stretches = [];
  let start = 0;
  for (const node of obstacles) {
    const away = distance(node, length, bow, aside);
    if (away >= node.radius + LEAST_ROOM) continue;
    const gap = Math.max(LEAST_BREAK, Math.min(MOST_BREAK, node.radius));
    const half = Math.sqrt((node.radius + gap) ** 2 - away ** 2) / length;
    if (node.share - half > start) stretches.push([start, node.share - half]);
    start = Math.max(start, node.share + half);
  }
  if (start < 1) stretches.push([start, 1]);
  // Where nodes crowd so that nothing would be left, a link through them beats none.
  return stretches.length > 0 ? stretches : [[0, 1]];
}
