// Draws links and nodes on a scene.

import * as d3 from "d3";
import { linkName } from "../model/network.js";
import { around } from "./names.js";

/** @import {Drawing, Point} from "../types.js" */
/** @import {Box} from "./names.js" */
/** @import {Scene} from "./scene.js" */

export const ARROW = "M5 0L-4 -4.5V4.5Z";
const BAR = "M-2.5 -8h5v16h-5z";
/** A click this many pixels from a node's edge means the node, whatever link passes there. */
export const NODE_REACH = 9;
const LEAST_RADIUS_FOR_BADGE = 8.5;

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
 * A bar across each failed link, which shows even where the link is too short to.
 *
 * @param {Drawing} layer
 * @param {Scene} scene
 * @param {Iterable<number>} links
 * @returns {Box[]} the room that they take
 */
export function paintBars(layer, scene, links) {
  return [...links].map((link) => {
    const bar = layer.append("path").attr("class", "bar").attr("d", BAR);
    bar.attr("transform", scene.placeAt(2 * link, 0.5));
    return around(scene.along(2 * link, 0.5), 12);
  });
}

/** @type {import("../ui/legend.js").Key} */
export const FAILED_KEY = {
  text: "failed",
  draw(at) {
    at.append("path").attr("class", "link failed").attr("d", "M-9 0h18");
    at.append("path").attr("class", "bar").attr("d", BAR);
  },
};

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
