// One node's table, as arcs on the circle of labels.

import * as d3 from "d3";
import { crossKey, paintCross } from "../map/paint.js";
import { onCircle } from "../map/shapes.js";
import { nodeTitle } from "../model/network.js";
import { span } from "../model/tables.js";
import { OTHER_COLOUR } from "../ui/colours.js";
import { count, shortened } from "../ui/format.js";
import { drawLegend, lineKey } from "../ui/legend.js";

/** @import {Drawing, Network, Tables} from "../types.js" */
/** @import {Entry} from "./entries.js" */

const THICKNESS = 18;
const BACKUP_THICKNESS = 6;
/** The pixels of the circle that one label needs for its number. */
const ROOM_FOR_A_NUMBER = 17;

/**
 * @param {Drawing} svg
 * @param {number} width
 * @param {Network} network
 * @param {Tables} tables
 * @param {number} node
 * @param {Entry[]} all its backups among them
 * @param {Set<number>} cut the nodes that it has no way to
 */
export function drawCircle(svg, width, network, { labels }, node, all, cut) {
  const entries = all.filter((entry) => !entry.backup);
  const hasBackups = entries.length < all.length;
  const size = labels.length;
  const side = Math.min(width, 400);
  const radius = side / 2 - 36;
  const circle = svg.append("g").attr("transform", `translate(${width / 2} ${side / 2})`);
  const room = (2 * Math.PI * radius) / size;
  const angle = (/** @type {number} */ label) => (2 * Math.PI * (label - 0.5)) / size;
  const inner = radius - THICKNESS - (hasBackups ? 3 + BACKUP_THICKNESS : 0);
  /** @type {(from: number, length: number, gap: number, backup?: boolean) => string | null} */
  const arc = (from, length, gap, backup) =>
    d3.arc().cornerRadius(gap).digits(1)({
      innerRadius: backup ? inner : radius - THICKNESS,
      outerRadius: backup ? inner + BACKUP_THICKNESS : radius,
      startAngle: angle(from),
      endAngle: angle(from + length),
      padAngle: gap / radius / Math.SQRT2,
    });

  circle
    .append("path")
    .attr("class", "track")
    .attr("opacity", 0.4)
    .attr("d", arc(0, size, 0));
  for (const entry of all) {
    const length = span(entry, size);
    const apart = entry.entries > 1 && room > 4;
    const pieces = apart
      ? d3.range(length).map((step) => [entry.from + step, 1])
      : [[entry.from, length]];
    const path = pieces.map(([from, wide]) =>
      arc(from, wide, Math.min(4, (wide * room) / 4), entry.backup),
    );
    const drawn = circle.append("path").attr("d", path.join("")).style("fill", entry.colour);
    drawn
      .append("title")
      .text(`[${entry.from}, ${entry.to}) ${entry.backup ? "backup " : ""}to ${entry.via}`);
  }
  // An interval may span the label of a node that is cut off, but takes no packet there.
  const blanks = [...cut].map(
    (other) => arc(labels[other], 1, 0) + (arc(labels[other], 1, 0, true) ?? ""),
  );
  if (cut.size > 0) circle.append("path").attr("class", "backdrop").attr("d", blanks.join(""));
  const half = Math.max(2, Math.min(4.5, room / 3));
  for (const other of cut)
    paintCross(circle, onCircle(labels[other] / size, radius - THICKNESS / 2), half);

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

  nameArcs(numbers, entries, size, inner - 8);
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
      d3.group(
        all.filter((entry) => entry.colour !== OTHER_COLOUR),
        (entry) => entry.hop,
      ),
      ([hop]) => hop < 0,
      ([hop]) => Math.abs(hop),
    )
    .map(([, [{ via, colour }]]) => lineKey(`to ${shortened(via, 44)}`, "line", colour, 6));
  if (all.some((entry) => entry.colour === OTHER_COLOUR))
    keys.push(lineKey("to others", "line", OTHER_COLOUR, 6));
  if (hasBackups) keys.push(lineKey("inner ring: backups", "line", "var(--muted)", 3));
  if (cut.size > 0) keys.push(crossKey("cut off"));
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
    const several = entry.choices.length > 1 && entry.via.length > letters - 3;
    const text = several ? `over ${entry.choices.length} ports` : `to ${entry.via}`;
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
