// A space-time diagram that turns its pages to follow the current step, and so never scrolls.

import * as d3 from "d3";
import { box } from "../ui/dom.js";
import { shortened, whole, widthOf } from "../ui/format.js";

/** @import {AlgorithmRun, Drawing} from "../types.js" */

const ROW = 22;
const LEAST_COLUMN = 26;
const LONGEST_NAME = 16;
const SLANT_DEGREES = 30;
const DOT = 3.5;
/** Between an event and its label: room for the head of an arrow. */
const GAP = 15;

/**
 * @param {AlgorithmRun} run
 * @param {(step: number) => void} onPick
 */
export function spaceTimeDiagram(run, onPick) {
  const svg = d3.create("svg").attr("role", "img").attr("aria-label", "Space-time diagram");
  const frame = box("diagram", /** @type {SVGSVGElement} */ (svg.node()));
  const names = run.nodes.map((name) => shortened(name, LONGEST_NAME));
  const nameWidth = d3.max(names, widthOf) ?? 0;
  let current = 0;

  function draw() {
    const { clientWidth: width, clientHeight: height } = frame;
    svg.attr("width", width).attr("height", height).selectChildren().remove();
    if (width === 0) return;
    const page = pageOf(run, current, nameWidth, width, height);
    for (const node of page.columns) {
      const [x, y] = [page.x(node), page.top - 4];
      svg.append("path").attr("class", "life").attr("d", `M${x} ${page.top}V${height}`);
      svg
        .append("text")
        .attr("class", node === run.steps[current].node ? "name acting" : "name")
        .attr("text-anchor", page.slanted ? "start" : "middle")
        .attr("transform", `translate(${x} ${y})rotate(${page.slanted ? -SLANT_DEGREES : 0})`)
        .text(names[node])
        .append("title")
        .text(run.nodes[node]);
    }
    const [bands, arrows, events] = [0, 1, 2].map(() => svg.append("g"));
    for (const at of page.rows) {
      const when = at === current ? "current" : at > current ? "later" : "earlier";
      bands
        .append("rect")
        .attr("class", `band ${when}`)
        .attr("y", page.y(at) - ROW / 2)
        .attr("width", width)
        .attr("height", ROW)
        .on("click", () => onPick(at));
      const { cause } = run.steps[at];
      if (cause !== undefined && cause <= current) {
        drawArrow(arrows.append("g").attr("class", `arrow ${when}`), run, page, cause, at);
      }
      drawEvent(events.append("g").attr("class", `event ${when}`), run, page, at);
    }
  }

  new ResizeObserver(() => requestAnimationFrame(draw)).observe(frame);
  return {
    element: frame,
    /** @param {number} step */
    show(step) {
      current = step;
      draw();
    },
  };
}

/**
 * The rows round a step. Where not all nodes fit, the columns are those that these rows involve.
 *
 * @param {AlgorithmRun} run
 * @param {number} current
 * @param {number} nameWidth
 * @param {number} width
 * @param {number} height
 */
function pageOf({ nodes, steps }, current, nameWidth, width, height) {
  const left = widthOf(whole(steps[steps.length - 1].time)) + 12;
  const mostColumns = Math.max(2, Math.floor((width - left - 0.6 * nameWidth) / LEAST_COLUMN));
  const allFit = nodes.length <= mostColumns;
  const slanted = nameWidth + 4 > (width - left) / Math.min(nodes.length, mostColumns);
  const top = 20 + (slanted ? nameWidth * Math.sin((SLANT_DEGREES * Math.PI) / 180) : 0);
  const mostRows = Math.max(1, Math.floor((height - top - 8) / ROW));
  const { first, end, involved } = turnTo(steps, current, mostRows, mostColumns);
  const rows = d3.range(first, end);
  const columns = allFit ? d3.range(nodes.length) : d3.sort(involved);
  const scale = d3
    .scalePoint(columns, [left, width - (slanted ? 0.8 * nameWidth : 0)])
    .padding(0.5);
  return {
    rows,
    columns,
    slanted,
    left,
    top,
    width,
    x: (/** @type {number} */ node) => scale(node) ?? 0,
    /** An earlier page's step lies at the top edge. */
    y: (/** @type {number} */ at) => (at < first ? top : top + 8 + (at - first + 0.5) * ROW),
  };
}

/**
 * Fills pages from the first step on, until one holds the current step.
 *
 * @param {AlgorithmRun["steps"]} steps
 * @param {number} current
 * @param {number} mostRows
 * @param {number} mostColumns at least 2
 */
function turnTo(steps, current, mostRows, mostColumns) {
  let [first, end] = [0, 0];
  /** @type {Set<number>} */
  let involved = new Set();
  for (; end < steps.length; end++) {
    const ends = new Set([steps[end].node, steps[steps[end].cause ?? end].node]);
    const more = [...ends].filter((node) => !involved.has(node)).length;
    if (end - first === mostRows || involved.size + more > mostColumns) {
      if (end > current) break;
      [first, involved] = [end, new Set()];
    }
    for (const node of ends) involved.add(node);
  }
  return { first, end, involved };
}

/**
 * @param {Drawing} group
 * @param {AlgorithmRun} run
 * @param {ReturnType<typeof pageOf>} page
 * @param {number} sent
 * @param {number} received
 */
function drawArrow(group, { steps }, page, sent, received) {
  const [from, to] = [sent, received].map((at) => [page.x(steps[at].node), page.y(at)]);
  const degrees = (Math.atan2(to[1] - from[1], to[0] - from[0]) * 180) / Math.PI;
  group.append("path").attr("class", "shaft").attr("d", `M${from}L${to}`);
  group
    .append("path")
    .attr("d", `M${-DOT} 0l-9 -3.5v7z`)
    .attr("transform", `translate(${to})rotate(${degrees})`);
}

/**
 * The message stands on the side away from its arrow if it fits there. One that fits on neither
 * side goes by its kind, as the step's text has it in full.
 *
 * @param {Drawing} group
 * @param {AlgorithmRun} run
 * @param {ReturnType<typeof pageOf>} page
 * @param {number} at
 */
function drawEvent(group, { steps }, page, at) {
  const { node, time, cause, message = "start" } = steps[at];
  const [x, y] = [page.x(node), page.y(at)];
  const text = () => group.append("text").attr("y", y + 4);
  text()
    .attr("class", "tick")
    .attr("x", page.left - 8)
    .text(whole(time));
  group.append("circle").attr("cx", x).attr("cy", y).attr("r", DOT);

  const [before, after] = [x - page.left - GAP, page.width - x - GAP];
  const label = widthOf(message) <= Math.max(before, after) ? message : message.split(/[([]/)[0];
  const fromRight = page.x(steps[cause ?? at].node) > x;
  const onLeft = widthOf(label) > after || (fromRight && widthOf(label) <= before);
  text()
    .attr("class", "message")
    .attr("x", onLeft ? x - GAP : x + GAP)
    .attr("text-anchor", onLeft ? "end" : "start")
    .text(label);
}
