// Lines and points on two axes.

import * as d3 from "d3";
import { seriesColour } from "./colours.js";
import { figure } from "./figure.js";
import { rounded, widthOf } from "./format.js";
import { drawLegend, seriesKey, symbol } from "./legend.js";

/** @import {Drawing} from "../types.js" */
/** @import {Key} from "./legend.js" */

const MARGIN = { right: 18, top: 10, bottom: 42 };
const HEIGHT = 320;
/** For the title of the upright axis, and the gaps on both sides of its numbers. */
const BESIDE_NUMBERS = 34;

/**
 * @typedef {object} Axis
 * @property {string} title
 * @property {(value: number) => string} [format]
 * @property {boolean} [log]
 * @property {number} [from] where it starts; by default at 0, or on a log axis at the least value
 *
 * @typedef {{x: number, y: number, spread?: number, hollow?: boolean, tip?: string}} Sample
 *
 * @typedef {object} Series
 * @property {string} name
 * @property {number} series picks colour and marker
 * @property {Sample[]} samples
 * @property {"points" | "line" | "steps" | "both"} as
 * @property {number} [area] of a marker
 *
 * @typedef {d3.ScaleContinuousNumeric<number, number>} Scale
 */

/**
 * @param {{title: string, file: string, caption?: string, x: Axis, y: Axis, lines: Series[],
 *   marks?: Key[]}} spec `marks` explain what the series share
 */
export function chart({ title, file, caption, x, y, lines, marks = [] }) {
  const samples = lines.flatMap((line) => line.samples);
  const keys = [...lines.map((line) => seriesKey(line.name, line.series)), ...marks];
  const xs = samples.map((sample) => sample.x);
  const ys = samples.flatMap((sample) => {
    const spread = sample.spread ?? 0;
    return [sample.y > 2 * spread ? sample.y - spread : sample.y, sample.y + spread];
  });
  const numbers = ticksOf(y, scale(y, ys), 5).map((value) => (y.format ?? rounded)(value));
  const left = Math.ceil(BESIDE_NUMBERS + (d3.max(numbers, widthOf) ?? 0));
  return figure({
    title,
    file,
    caption,
    draw(svg, width) {
      const across = scale(x, xs).range([left, width - MARGIN.right]);
      const up = scale(y, ys).range([HEIGHT - MARGIN.bottom, MARGIN.top]);
      drawAxis(
        svg,
        d3.axisBottom(across),
        x,
        width / 100,
        MARGIN.top + MARGIN.bottom - HEIGHT,
      ).attr("transform", `translate(0 ${HEIGHT - MARGIN.bottom})`);
      drawAxis(svg, d3.axisLeft(up), y, 5, left + MARGIN.right - width).attr(
        "transform",
        `translate(${left} 0)`,
      );
      const titles = svg.append("g").attr("text-anchor", "middle");
      titles
        .append("text")
        .attr("x", (width + left) / 2)
        .attr("y", HEIGHT - 6)
        .text(x.title);
      const middle = (HEIGHT - MARGIN.bottom) / 2;
      titles.append("text").attr("transform", `translate(12 ${middle})rotate(-90)`).text(y.title);
      const spot = (/** @type {Sample} */ at) =>
        [across(at.x), up(at.y)].map((pixel) => Math.round(pixel / 3)).join();
      const spots = lines.map((line) => new Set(markedOf(line).map(spot)));
      lines.forEach((line, at) => {
        const covering = (/** @type {Sample} */ sample) =>
          spots.slice(at + 1).filter((later) => later.has(spot(sample))).length;
        drawSeries(svg.append("g"), line, across, up, covering);
      });
      return drawLegend(svg, keys, HEIGHT + 4, width);
    },
  }).element;
}

/**
 * @param {Axis} axis
 * @param {number[]} values
 * @returns {Scale}
 */
function scale({ log, from }, values) {
  const [least = 1, most = 1] = d3.extent(values);
  if (log) return d3.scaleLog().domain([least / 1.2, most * 1.2]);
  const start = from ?? 0;
  return d3
    .scaleLinear()
    .domain([start, most > start ? most : start + 1])
    .nice(5);
}

/**
 * @param {Drawing} svg
 * @param {d3.Axis<d3.NumberValue>} ticks
 * @param {Axis} axis
 * @param {number} count
 * @param {number} gridLength
 */
function drawAxis(svg, ticks, axis, count, gridLength) {
  const { format = rounded } = axis;
  ticks.tickValues(ticksOf(axis, /** @type {Scale} */ (ticks.scale()), count));
  ticks.tickFormat((value) => format(Number(value)));
  return svg.append("g").attr("class", "axis").call(ticks.tickSize(gridLength).tickPadding(7));
}

/**
 * @param {Axis} axis
 * @param {Scale} along
 * @param {number} count
 */
function ticksOf({ log }, along, count) {
  return log ? logTicks(along.domain()) : along.ticks(count);
}

/**
 * Round values, as many as the range has room for.
 *
 * @param {number[]} range
 */
function logTicks([least, most]) {
  if (most / least < 10) return d3.ticks(least, most, 4);
  const powers = d3.range(Math.floor(Math.log10(least)), Math.log10(most));
  return d3
    .cross(powers, most / least < 500 ? [1, 2, 5] : [1], (power, digit) =>
      Number(`${digit}e${power}`),
    )
    .filter((value) => least <= value && value <= most);
}

/**
 * A bare line still gets one marker, by which it can be told from the others.
 *
 * @param {Series} line
 */
function markedOf({ series, samples, as }) {
  if (as === "points" || as === "both") return samples;
  return samples.filter((_, at) => at === Math.floor((samples.length * (1 + (series % 6))) / 12));
}

/**
 * @param {Drawing} group
 * @param {Series} drawn
 * @param {Scale} across
 * @param {Scale} up
 * @param {(sample: Sample) => number} covering how many later markers lie on one; it grows to show
 */
function drawSeries(group, drawn, across, up, covering) {
  const { name, series, samples, as, area = 52 } = drawn;
  const colour = seriesColour(series);
  if (as !== "points") {
    const curve = as === "steps" ? d3.curveStepAfter : d3.curveLinear;
    const path = d3.line().curve(curve).digits(1)(samples.map(({ x, y }) => [across(x), up(y)]));
    const line = group.append("path").attr("class", "line").attr("d", path);
    line.style("stroke", colour).append("title").text(name);
  }
  const [floor, ceiling] = up.domain();
  for (const sample of markedOf(drawn)) {
    const { x, y, spread, hollow, tip } = sample;
    const growth = 1 + 0.5 * Math.min(3, covering(sample));
    if (spread) {
      const [low, high] = [Math.max(floor, y - spread), Math.min(ceiling, y + spread)].map(up);
      group
        .append("path")
        .attr(
          "d",
          `M${across(x)} ${low}V${high}m-3 0h6${y - spread < floor ? "" : `M${across(x) - 3} ${low}h6`}`,
        )
        .style("stroke", colour);
    }
    group
      .append("path")
      .attr("d", symbol(series, area * growth ** 2))
      .attr("transform", `translate(${across(x).toFixed(1)} ${up(y).toFixed(1)})`)
      .style("fill", hollow ? "var(--card)" : colour)
      .style("stroke", hollow ? colour : "var(--card)")
      .style("stroke-width", hollow ? 1.5 : 0.6)
      .append("title")
      .text(tip ? `${name}: ${tip}` : name);
  }
}
