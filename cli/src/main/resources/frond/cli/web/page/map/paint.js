// Draws links, nodes and names on a scene.

import * as d3 from "d3";
import { linkName, neighbours } from "../model/network.js";
import { shortened, widthOf } from "../ui/format.js";

/** @import {Drawing, Point} from "../types.js" */
/** @import {Scene} from "./scene.js" */

export const ARROW = "M5 0L-4 -4.5V4.5Z";
/** A click this many pixels from a node's edge means the node, whatever link passes there. */
export const NODE_REACH = 9;
const LEAST_RADIUS_FOR_BADGE = 8.5;
const LINE = 14;
const MOST_NAMES_TRIED = 400;
/** Names may cover this share of a map, so more appear as it is zoomed. */
const SHARE_FOR_NAMES = 0.075;
/** What a name counts for on a crowded map, however short it is. */
const CROWDED_NAME_WIDTH = 130;

/**
 * @typedef {object} NodeLook
 * @property {(node: number) => string | undefined} [colour]
 * @property {(node: number) => number} [badge] a number to show inside it
 * @property {(node: number) => boolean} [crossed] whether it is out of reach, and so has no colour
 * @property {number[]} [picked] these get a ring
 * @property {number[]} [named] these are named before all others
 * @property {Box[]} [avoid] where no name may go
 */

/**
 * @param {Drawing} layer
 * @param {Scene} scene
 * @param {(link: number) => string} classOf
 * @param {Iterable<number>} some links
 */
export function paintLinks(layer, scene, classOf, some) {
  const all = [...some];
  for (const [classes, links] of d3.group(all, classOf)) {
    const line = layer.append("path").attr("class", `link ${classes}`);
    line.attr("d", links.map((link) => scene.path(2 * link)).join(""));
    if (scene.radius < 4 && classes === "tree") line.classed("slender", true);
  }
  for (const link of all.filter((each) => scene.network.links[each].oneWay)) {
    const arrow = layer.append("path").attr("class", "muted").attr("d", ARROW);
    arrow.attr("transform", scene.placeAt(2 * link, 0.6));
  }
}

/**
 * Wide, unseen lines that take the pointer, except near a node.
 *
 * @param {Drawing} layer
 * @param {Scene} scene
 * @param {(link: number) => string} tip
 */
export function paintReaches(layer, scene, tip) {
  const reaches = layer.append("g").attr("data-unsaved", "");
  scene.network.links.forEach(({ a, b }, link) => {
    if (!scene.shows(a) && !scene.shows(b) && scene.length(2 * link) < scene.height) return;
    const reach = reaches.append("path").attr("class", "reach").attr("data-link", link);
    reach.attr("d", scene.path(2 * link, 0, false));
    reach.append("title").text(`${linkName(scene.network, link)}: ${tip(link)}`);
  });
  const near = d3.pathRound(1);
  scene.points.forEach(([x, y], node) => {
    if (!scene.shows(node)) return;
    const radius = scene.radiusOf(node) + NODE_REACH;
    near.moveTo(x + radius, y);
    near.arc(x, y, radius, 0, 2 * Math.PI);
  });
  reaches.append("path").attr("class", "near").attr("d", near.toString());
}

/**
 * Switches are round and hosts square.
 *
 * @param {Drawing} layer
 * @param {Scene} scene
 * @param {NodeLook} look
 * @param {number[]} nodes
 */
export function paintNodes(layer, scene, { colour, badge, crossed, picked = [] }, nodes) {
  for (const node of nodes) {
    const { name, host } = scene.network.nodes[node];
    const radius = scene.radiusOf(node);
    const isCrossed = crossed?.(node);
    const hasBadge = badge && radius >= LEAST_RADIUS_FOR_BADGE && !isCrossed;
    const [x, y] = scene.points[node].map((value) => value.toFixed(1));
    const [type, area] = host ? [d3.symbolSquare, 2.9] : [d3.symbolCircle, Math.PI];
    const shape = layer.append("path").attr("class", "node").attr("data-node", node);
    shape
      .attr("d", d3.symbol(type, area * radius ** 2)())
      .attr("transform", `translate(${x} ${y})`);
    shape.append("title").text(badge ? `${name} (label ${badge(node)})` : name);
    const shade = colour?.(node);
    if (isCrossed) {
      shape.classed("unreached", true);
      paintCross(layer, scene.points[node], Math.max(2.6, 0.5 * radius));
    } else if (shade && hasBadge) {
      shape.style("stroke", shade).style("stroke-width", 3.5);
    } else if (shade) {
      shape.style("fill", shade).style("stroke", "none");
    } else if (radius < 4) {
      shape.style("fill", "var(--wire)").style("stroke", "none");
    }
    if (hasBadge) {
      const text = layer.append("text").attr("class", "badge").attr("x", x).attr("y", y);
      text.attr("dy", "0.35em").text(badge(node));
      text.style("font-size", badge(node) > 99 ? "9px" : "");
    }
  }
  for (const node of picked) {
    const [x, y] = scene.points[node].map((value) => value.toFixed(1));
    const ring = layer.append("circle").attr("class", "picked").attr("cx", x).attr("cy", y);
    ring.attr("r", scene.radiusOf(node) + 4);
  }
}

/**
 * @param {Drawing} layer
 * @param {Point} point
 * @param {number} half of its width
 */
export function paintCross(layer, [x, y], half) {
  const path = d3.pathRound(1);
  for (const rise of [half, -half]) {
    path.moveTo(x - half, y - rise);
    path.lineTo(x + half, y + rise);
  }
  layer.append("path").attr("class", "cross").attr("d", path.toString());
}

/**
 * @param {string} text
 * @returns {import("../ui/legend.js").Key}
 */
export function crossKey(text) {
  return {
    text,
    draw(at) {
      at.append("circle").attr("class", "node unreached").attr("r", 7);
      paintCross(at, [0, 0], 3.5);
    },
  };
}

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
 * Writes on as many ways as there is room for, the first first.
 *
 * @param {Drawing} layer
 * @param {Scene} scene
 * @param {{way: number, text: string}[]} tags
 */
export function paintTags(layer, scene, tags) {
  /** @type {Box[]} */
  const taken = [];
  for (const { way, text } of tags) {
    const half = widthOf(text) / 2;
    if (scene.length(way) < 2 * (half + scene.radius) + LINE) continue;
    const spot = [0.5, 0.3, 0.75]
      .map((share) => scene.along(way, share))
      .map(([x, y]) => ({
        left: x - half,
        right: x + half,
        top: y - LINE / 2,
        bottom: y + LINE / 2,
      }))
      .find((box) => !taken.some((other) => overlap(box, other, 8)));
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
function around([x, y], radius) {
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
