// Draws a recorded run at one moment: packets on links, and in buffers.

import * as d3 from "d3";
import { ARROW } from "../map/paint.js";
import { head, tail } from "../model/network.js";

/** @import {Buffer, Drawing, Network, Recording} from "../types.js" */
/** @import {Scene} from "../map/scene.js" */

/**
 * @typedef {(destination: number) => string} Colouring
 * @typedef {object} Slots
 * @property {number} size in pixels
 * @property {number} capacity how many a buffer has
 * @property {number} side 1 to draw them on the right of their link, -1 on the left
 */

/**
 * @param {Drawing} layer
 * @param {Scene} scene
 * @param {Recording} recording
 * @param {number} time
 * @param {Colouring} colourOf
 * @param {number} radius
 */
export function paintFlights(layer, scene, { hops }, time, colourOf, radius) {
  const flying = hops.filter(({ from, to }) => from < time && time < to);
  for (const [way, train] of d3.group(flying, (hop) => hop.way)) {
    // On a long link packets follow so closely that they would hide each other.
    const gap = (2 * radius + 1) / scene.length(way);
    let share = Infinity;
    for (const { destination, from, to } of train) {
      share = Math.max(0, Math.min(share - gap, (time - from) / (to - from)));
      const [x, y] = scene.along(way, share);
      const dot = layer.append("circle").attr("cx", x.toFixed(1)).attr("cy", y.toFixed(1));
      dot.attr("r", radius).style("fill", colourOf(destination)).style("stroke", "var(--card)");
    }
  }
}

/**
 * Each buffer is a row of slots: beside the link that feeds it, or beside its node. Classes lie
 * side by side.
 *
 * @param {Drawing} layer
 * @param {Scene} scene
 * @param {Recording} recording
 * @param {number} time
 * @param {Colouring} colourOf
 * @param {Slots} slots
 */
export function paintBuffers(layer, scene, { buffers, stays, knot }, time, colourOf, slots) {
  const { size, capacity } = slots;
  const held = d3.group(
    stays.filter(({ from, to }) => from <= time && time < (to ?? Infinity)),
    (stay) => stay.buffer,
  );
  const stuck = knot && time >= knot.formedAt ? knot.cycle.map(keyOf) : [];
  const pools = d3.group(buffers, ({ node, way }) => `${node} ${way}`);
  for (const pool of pools.values()) {
    const group = layer.append("g").attr("transform", placeOf(scene, pool[0], slots));
    d3.sort(pool, (buffer) => buffer.class).forEach((buffer, lane) => {
      const packets = held.get(buffers.indexOf(buffer)) ?? [];
      const kind = stuck.includes(keyOf(buffer)) ? "stuck" : buffer.class > 0 ? "higher" : "";
      for (const slot of d3.range(capacity)) {
        const [x, y] = [-(slot + 1) * size, lane * (size + 2)];
        const box = group.append("rect").attr("class", `slot ${kind}`).attr("x", x).attr("y", y);
        box.attr("width", size).attr("height", size).attr("rx", 2);
        box.append("title").text(`class ${buffer.class}`);
        if (slot >= packets.length) continue;
        const dot = group
          .append("circle")
          .attr("cx", x + size / 2)
          .attr("cy", y + size / 2);
        dot.attr("r", size / 3).style("fill", colourOf(packets[slot].destination));
      }
    });
  }
}

/**
 * @param {Scene} scene
 * @param {Buffer} buffer
 * @param {Slots} slots
 */
function placeOf(scene, { node, way }, { size, capacity, side }) {
  if (way !== undefined) {
    const share = 1 - (scene.radius + 0.5 * size) / scene.length(way);
    return `${scene.placeAt(way, share, 7 * side)}scale(1 ${side})`;
  }
  const [x, y] = scene.points[node];
  const above = y < scene.height / 2 + 1 ? 1 : -1;
  const right = x + (size * capacity) / 2;
  return `translate(${right} ${y + above * (scene.radius + 5)})scale(1 ${above})`;
}

/** @param {Buffer} buffer */
function keyOf(buffer) {
  return `${buffer.node} ${buffer.way} ${buffer.class}`;
}

/**
 * The ways along which the buffers of a cycle wait.
 *
 * @param {Network} network
 * @param {Buffer[]} cycle
 */
export function waysOf(network, cycle) {
  const all = d3.range(2 * network.links.length);
  return cycle.map(({ node, way }, at) => {
    const before = cycle[(at + cycle.length - 1) % cycle.length].node;
    return (
      way ?? all.find((each) => tail(network, each) === before && head(network, each) === node) ?? 0
    );
  });
}

/**
 * Marks a cycle with arrows.
 *
 * @param {Drawing} layer
 * @param {Scene} scene
 * @param {number[]} ways
 */
export function paintCycle(layer, scene, ways) {
  for (const way of ways) {
    const right = ways.includes(way ^ 1) ? 3 : 0;
    layer.append("path").attr("class", "link knot").attr("d", scene.path(way, right));
    if (scene.length(way) < 2 * scene.radius + 12) continue;
    const arrow = layer.append("path").attr("class", "bad").attr("d", ARROW);
    arrow.attr("transform", `${scene.placeAt(way, 0.42, right)}scale(1.4)`);
  }
}
