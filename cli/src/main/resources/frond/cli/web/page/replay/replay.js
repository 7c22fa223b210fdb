// The provoked deadlock, beside the same traffic with buffer classes.

import * as d3 from "d3";
import { paintNames } from "../map/names.js";
import { paintNodes } from "../map/paint.js";
import { Scene } from "../map/scene.js";
import { seriesColour } from "../ui/colours.js";
import { figure } from "../ui/figure.js";
import { count, duration, whole } from "../ui/format.js";
import { drawLegend } from "../ui/legend.js";
import { player } from "../ui/player.js";
import { paintBuffers, paintCycle, paintFlights, waysOf } from "./packets.js";
import { ringLayout } from "./ring.js";
import { timeline } from "./timeline.js";

/** @import {Drawing, Network, Recording, Replay} from "../types.js" */
/** @import {Key} from "../ui/legend.js" */

const HEADING = 30;
const FOOTER = 42;
/** @type {Key[]} */
const KEYS = [
  {
    text: "packet, coloured as its destination",
    draw: (at) => at.append("circle").attr("r", 5).style("fill", seriesColour(1)),
  },
  slotKey("buffer of class 0", ""),
  slotKey("of a higher class", "higher"),
  slotKey("full, and waiting for the next", "stuck"),
];

/**
 * @param {Network} network
 * @param {Replay} replay
 * @param {AbortSignal} signal
 */
export function replayFigure(network, replay, signal) {
  const { unsafe, safe, flows } = replay;
  const cycle = unsafe.knot?.cycle ?? [];
  const cycleWays = waysOf(network, cycle);
  const ways = [
    ...new Set([...cycleWays, ...[...unsafe.hops, ...safe.hops].map((hop) => hop.way)]),
  ];
  const ring = ringLayout(
    network,
    cycle.map((buffer) => buffer.node),
    ways,
  );
  const targets = [...new Set(flows.map((flow) => flow.destination))];
  const colourOf = (/** @type {number} */ node) => seriesColour(targets.indexOf(node));
  const packets = d3.sum(flows, (flow) => flow.packets);
  const clock = timeline([unsafe, safe]);
  const classes = `${count(replay.classes, "buffer class", "buffer classes")} (${replay.classRule})`;
  let time = 0;

  /**
   * @param {Drawing} panel
   * @param {Scene} scene
   * @param {Recording} recording
   * @param {string} title
   */
  function drawPanel(panel, scene, recording, title) {
    panel
      .append("text")
      .attr("class", "large")
      .attr("x", scene.width / 2)
      .attr("y", 18)
      .attr("text-anchor", "middle")
      .text(title);
    const stage = panel.append("g").attr("transform", `translate(0 ${HEADING})`);
    const shortest = d3.min(cycleWays, (way) => scene.length(way)) ?? 0;
    const slot = Math.max(6, Math.min(20, (shortest - 2 * scene.radius - 6) / 3.2));
    const links = new Set(ways.map((way) => scene.path(way & ~1)));
    stage
      .append("path")
      .attr("class", "link")
      .attr("d", [...links].join(""));
    if (recording.knot && time >= recording.knot.formedAt) paintCycle(stage, scene, cycleWays);
    paintFlights(stage, scene, recording, time, colourOf, slot / 3 + 0.5);
    paintBuffers(stage, scene, recording, time, colourOf, {
      size: slot,
      capacity: replay.bufferSize,
      side: ring.inside,
    });
    const colour = (/** @type {number} */ node) =>
      targets.includes(node) ? colourOf(node) : undefined;
    paintNodes(stage, scene, { colour }, ring.nodes);
    paintNames(stage, scene, {}, ring.nodes, ring.neighbours);
    const footer = panel.append("g").attr("transform", `translate(0 ${HEADING + scene.height})`);
    drawScore(footer, scene.width, recording, time, packets);
  }

  /**
   * @param {Drawing} svg
   * @param {number} width
   */
  function draw(svg, width) {
    const stacked = width < 700;
    const panel = stacked ? width : width / 2;
    const height = Math.min(cycle.length > 2 ? 400 : 220, 0.72 * panel);
    const scene = new Scene(network, ring, { width: panel, height, margin: [84, 34] });
    scene.radius = cycle.length > 14 ? 6 : 10;
    const tall = HEADING + height + FOOTER;
    drawPanel(svg.append("g"), scene, unsafe, "1 buffer class");
    const second = svg
      .append("g")
      .attr("transform", stacked ? `translate(0 ${tall})` : `translate(${panel} 0)`);
    drawPanel(second, scene, safe, `The same traffic, ${classes}`);
    if (!stacked) svg.append("path").attr("class", "grid").attr("d", `M${panel} 0V${tall}`);
    return drawLegend(svg, KEYS, (stacked ? 2 : 1) * tall + 8, width);
  }

  const controls = player({
    stops: clock.stops,
    seconds: 14,
    key: "deadlock.at",
    signal,
    show(position) {
      time = clock.timeAt(position);
      made.redraw();
      return duration(time);
    },
  });
  const made = figure({
    title: "A deadlock, and its cure",
    file: "deadlock",
    caption:
      `${count(flows.length, "flow")} with ${count(packets, "packet")} enter an empty network, ` +
      `whose buffers hold ${count(replay.bufferSize, "packet")} in each class. Only the nodes and ` +
      "buffers that they use are drawn. Time is slowed where more happens.",
    controls: controls.element,
    draw,
  });
  controls.start();
  return made.element;
}

/**
 * How much has arrived, in words and as a bar.
 *
 * @param {Drawing} footer
 * @param {number} width
 * @param {Recording} recording
 * @param {number} time
 * @param {number} packets
 */
function drawScore(footer, width, { deliveries, knot }, time, packets) {
  const delivered = d3.bisectRight(deliveries, time);
  const stuck = knot && time >= knot.formedAt;
  const share = `${whole(delivered)} of ${whole(packets)} delivered`;
  const [tone, text] = stuck
    ? ["bad", `Deadlock: ${share}`]
    : delivered === packets
      ? ["good", `All ${whole(packets)} packets delivered`]
      : ["muted", share];
  const words = footer.append("text").attr("class", `large score ${tone}`).text(text);
  words
    .attr("x", width / 2)
    .attr("y", 18)
    .attr("text-anchor", "middle");
  for (const [classes, part] of [
    ["track", 1],
    [tone, delivered / packets],
  ]) {
    const bar = footer
      .append("rect")
      .attr("class", classes)
      .attr("x", 0.2 * width)
      .attr("y", 28);
    bar
      .attr("width", (0.6 * width * Number(part)).toFixed(1))
      .attr("height", 6)
      .attr("rx", 3);
  }
}

/**
 * @param {string} text
 * @param {string} kind
 * @returns {Key}
 */
function slotKey(text, kind) {
  return {
    text,
    draw: (at) => at.append("path").attr("class", `slot ${kind}`).attr("d", "M-6 -6h12v12h-12z"),
  };
}
