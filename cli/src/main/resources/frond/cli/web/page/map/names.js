// Writes the names of nodes, and words on links, where there is room for them.

import * as d3 from "d3";
import { neighbours } from "../model/network.js";
import { shortened, widthOf } from "../ui/format.js";

/** @import {Drawing, Point} from "../types.js" */
/** @import {NodeLook} from "./paint.js" */
/** @import {Scene} from "./scene.js" */

const LINE = 14;
const MOST_TAGS = 24;
/** Where a way runs is known by a dot every half line, up to so many. */
const MOST_DOTS = 200;
const MOST_NAMES_TRIED = 400;
/** Names may cover this share of a map, so more appear as it is zoomed. */
const SHARE_FOR_NAMES = 0.075;
/** What a name counts for on a crowded map, however short it is. */
const CROWDED_NAME_WIDTH = 130;

/**
 * Names as many nodes as there is room for, the best connected first.
 *
 * @param {Drawing} layer
 * @param {Scene} scene
 * @param {NodeLook} look
 * @param {number[]} nodes
 * @param {number[][]} [lists] the neighbours to which links are drawn
 */
export function paintNames(
  layer,
  scene,
  { picked = [], named = [], avoid = [] },
  nodes,
  lists = neighbours(scene.network),
) {
  const crowded = scene.radius < 6;
  const taken = (crowded && !scene.rows ? picked : nodes).map((node) =>
    around(scene.points[node], scene.radiusOf(node)),
  );
  taken.push(...avoid);
  const standsApart = (/** @type {number} */ node) => !scene.rows || scene.radiusOf(node) >= 4;
  const wanted = new Set([
    ...[...picked, ...named].filter((node) => scene.shows(node)),
    ...d3.sort(nodes.filter(standsApart), (node) => -lists[node].length),
  ]);
  let room = (SHARE_FOR_NAMES * scene.width * scene.height) / LINE;
  for (const node of [...wanted].slice(0, MOST_NAMES_TRIED)) {
    if (room <= 0) break;
    const text = shortened(scene.network.nodes[node].name, 22);
    const isPicked = picked.includes(node);
    const gap = scene.radiusOf(node) + (isPicked ? 7 : 3);
    const spots = spotsFor(scene, node, lists[node], widthOf(text) * (isPicked ? 1.1 : 1), gap);
    const spot =
      spots.find(
        (box) =>
          !taken.some((other) =>
            overlap(box, other, crowded && !isPicked && !scene.rows ? 22 : scene.rows ? 2 : 0),
          ),
      ) ?? (isPicked ? spots[0] : undefined);
    if (!spot) continue;
    room -= crowded ? CROWDED_NAME_WIDTH : spot.right - spot.left;
    taken.push(spot);
    const name = layer.append("text").attr("class", isPicked ? "halo strong" : "halo");
    name
      .attr("x", spot.left.toFixed(1))
      .attr("y", (spot.bottom - 3).toFixed(1))
      .text(text);
  }
}

/**
 * Writes on as many ways as there is room for, the first first. A text never covers a way that
 * has another, since it could be taken for that one's.
 *
 * @param {Drawing} layer
 * @param {Scene} scene
 * @param {{way: number, text: string}[]} tags
 */
export function paintTags(layer, scene, tags) {
  /** @type {Box[]} */
  const taken = [];
  const lines = tags.map(({ way, text }) => ({
    text,
    dots: d3
      .range(0, 1, LINE / 2 / scene.length(way))
      .slice(0, MOST_DOTS)
      .map((share) => around(scene.along(way, share), 1)),
  }));
  for (const { way, text } of tags.filter((tag) => tag.text).slice(0, MOST_TAGS)) {
    const others = lines.filter((line) => line.text !== text).flatMap((line) => line.dots);
    const half = widthOf(text) / 2;
    if (scene.length(way) < 2 * (half + scene.radius) + LINE) continue;
    const spot = [0.5, 0.3, 0.75, 0.2, 0.85]
      .map((share) => scene.along(way, share))
      .map(([x, y]) => ({
        left: x - half,
        right: x + half,
        top: y - LINE / 2,
        bottom: y + LINE / 2,
      }))
      .filter((box) => !taken.some((other) => overlap(box, other, 8)))
      .find((box) => !others.some((dot) => overlap(box, dot, 0)));
    if (!spot) continue;
    taken.push(spot);
    const tag = layer.append("text").attr("class", "halo tag").text(text);
    tag.attr("x", spot.left.toFixed(1)).attr("y", (spot.bottom - 3).toFixed(1));
  }
  return taken;
}

/** @typedef {{left: number, right: number, top: number, bottom: number}} Box */

/**
 * The boxes round a node that are in sight, those clearest of its links first.
 *
 * @param {Scene} scene
 * @param {number} node
 * @param {number[]} linked
 * @param {number} width
 * @param {number} gap
 */
function spotsFor(scene, node, linked, width, gap) {
  const [x, y] = scene.points[node];
  const links = linked.map((other) =>
    Math.atan2(scene.points[other][1] - y, scene.points[other][0] - x),
  );
  const onLinks = d3.cross(links, [10, 20, 32, 46], (link, far) =>
    around([x + (gap + far) * Math.cos(link), y + (gap + far) * Math.sin(link)], 4),
  );
  // In a row, a name beside a node could as well be that of the next.
  const spots = (scene.rows ? [6, 2] : d3.range(8)).map((eighth) => {
    const angle = (eighth * Math.PI) / 4;
    const [dx, dy] = [Math.cos(angle), Math.sin(angle)];
    const left = x + dx * gap + ((Math.round(dx) - 1) * width) / 2;
    const top = y + dy * gap + ((Math.round(dy) - 1) * LINE) / 2;
    const box = { left, top, right: left + width, bottom: top + LINE };
    const crossed = onLinks.some((point) => overlap(box, point, 0)) ? 2 : 0;
    const nearness = d3.max(links, (link) => Math.cos(link - angle)) ?? 0;
    return { ...box, badness: Math.round(10 * (crossed + nearness)) };
  });
  return d3
    .sort(spots, (spot) => spot.badness)
    .filter(
      (box) => box.left > 0 && box.top > 0 && box.right < scene.width && box.bottom < scene.height,
    );
}

/**
 * @param {Point} point
 * @param {number} radius
 * @returns {Box}
 */
export function around([x, y], radius) {
  const half = 0.7 * radius;
  return { left: x - half, right: x + half, top: y - half, bottom: y + half };
}

/**
 * @param {Box} a
 * @param {Box} b
 * @param {number} gap
 */
function overlap(a, b, gap) {
  const across = a.left < b.right + gap && b.left < a.right + gap;
  return across && a.top < b.bottom + gap && b.top < a.bottom + gap;
}
