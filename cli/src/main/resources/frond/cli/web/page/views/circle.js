// One node's table, as arcs on the circle of labels.

import * as d3 from "d3";
import { onCircle } from "../map/shapes.js";
import { nodeTitle } from "../model/network.js";
import { span } from "../model/tables.js";
import { count, shortened } from "../ui/format.js";
import { drawLegend, lineKey } from "../ui/legend.js";

/** @import {Drawing, Network, Tables} from "../types.js" */
/** @import {Entry} from "./network.js" */

const THICKNESS = 18;
const MOST_KEYS = 16;
/** The pixels of the circle that one label needs for its number. */
const ROOM_FOR_A_NUMBER = 17;

/**
 * @param {Drawing} svg
 * @param {number} width
 * @param {Network} network
 * @param {Tables} tables
 * @param {number} node
 * @param {Entry[]} entries
 */
export function drawCircle(svg, width, network, { labels }, node, entries) {
  const size = labels.length;
  const side = Math.min(width, 400);
  const radius = side / 2 - 36;
  const circle = svg.append("g").attr("transform", `translate(${width / 2} ${side / 2})`);
  const room = (2 * Math.PI * radius) / size;
  const angle = (/** @type {number} */ label) => (2 * Math.PI * (label - 0.5)) / size;
  /** @type {(from: number, length: number, gap: number) => string | null} */
  const arc = (from, length, gap) =>
    d3.arc().cornerRadius(gap).digits(1)({
      innerRadius: radius - THICKNESS,
      outerRadius: radius,
      startAngle: angle(from),
      endAngle: angle(from + length),
      padAngle: gap / radius / Math.SQRT2,
    });

  circle
    .append("path")
    .attr("class", "track")
    .attr("opacity", 0.4)
    .attr("d", arc(0, size, 0));
  for (const entry of entries) {
    const length = span(entry, size);
    const apart = entry.entries > 1 && room > 4;
    const pieces = apart
      ? d3.range(length).map((step) => [entry.from + step, 1])
      : [[entry.from, length]];
    const path = pieces.map(([from, wide]) => arc(from, wide, Math.min(4, (wide * room) / 4)));
    const drawn = circle.append("path").attr("d", path.join("")).style("fill", entry.colour);
    drawn.append("title").text(`[${entry.from}, ${entry.to}) to ${entry.via}`);
  }

  const numbered =
    room >= ROOM_FOR_A_NUMBER ? d3.range(size) : spacedStarts(entries, labels[node], size, room);
  const numbers = circle.append("g").attr("text-anchor", "middle");
  for (const label of numbered) {
    const [x, y] = onCircle(label / size, radius + 17);
    const number = numbers
      .append("text")
      .attr("x", x.toFixed(1))
      .attr("y", (y + 4).toFixed(1));
    number.attr("class", label === labels[node] ? "strong" : "muted").text(label);
    number.append("title").text(network.nodes[labels.indexOf(label)].name);
  }
  const [ownX, ownY] = onCircle(labels[node] / size, radius - THICKNESS / 2);
  const own = circle.append("circle").attr("cx", ownX).attr("cy", ownY).attr("r", 6);
  own.style("fill", "var(--card)").style("stroke", "var(--ink)").style("stroke-width", 2);

  nameArcs(numbers, entries, size, radius - THICKNESS - 8);
  const total = count(
    d3.sum(entries, (entry) => entry.entries),
    "entry",
    "entries",
  );
  numbers
    .append("text")
    .attr("class", "large")
    .attr("y", -2)
    .text(shortened(nodeTitle(network, node), 20));
  numbers
    .append("text")
    .attr("class", "muted")
    .attr("y", 17)
    .text(`label ${labels[node]}, ${total}`);
  const keys = d3
    .sort(
      d3.group(entries, (entry) => entry.hop),
      ([hop]) => hop < 0,
      ([hop]) => Math.abs(hop),
    )
    .slice(0, MOST_KEYS)
    .map(([, [{ via, colour }]]) => lineKey(`to ${shortened(via, 24)}`, "line", colour, 6));
  return drawLegend(svg, keys, side, width);
}

/**
 * The node's own label, and the first labels of as many entries as fit.
 *
 * @param {Entry[]} entries
 * @param {number} own
 * @param {number} size
 * @param {number} room
 */
function spacedStarts(entries, own, size, room) {
  const kept = [own];
  for (const { from } of d3.sort(entries, (entry) => -span(entry, size))) {
    const gaps = kept.map((other) =>
      Math.min(Math.abs(from - other), size - Math.abs(from - other)),
    );
    if (Math.min(...gaps) * room > 26) kept.push(from);
  }
  return kept;
}

/**
 * Writes the neighbour inside each long arc, so that colour is not the only clue.
 *
 * @param {Drawing} layer
 * @param {Entry[]} entries
 * @param {number} size
 * @param {number} radius
 */
function nameArcs(layer, entries, size, radius) {
  for (const entry of entries) {
    const share = span(entry, size) / size;
    const letters = Math.min(17, Math.floor((2 * Math.PI * radius * share - 8) / 7));
    const text = `to ${entry.via}`;
    if (letters < Math.min(9, text.length)) continue;
    const turns = ((entry.from - 0.5) / size + share / 2 + 1) % 1;
    const below = turns > 0.25 && turns < 0.75;
    const [x, y] = onCircle(turns, radius - (below ? 4 : 12));
    const degrees = 360 * turns + (below ? 180 : 0);
    const name = layer.append("text").text(shortened(text, letters));
    name.attr(
      "transform",
      `translate(${x.toFixed(1)} ${y.toFixed(1)})rotate(${degrees.toFixed(1)})`,
    );
  }
}
