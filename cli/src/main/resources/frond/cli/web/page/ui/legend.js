// A legend inside a figure, so that it is saved with it.

import * as d3 from "d3";
import { seriesColour } from "./colours.js";
import { shortened, widthOf } from "./format.js";

/** @import {Drawing} from "../types.js" */

const ROW = 20;
const KEY = 26;

/**
 * @typedef {object} Key
 * @property {string} text
 * @property {(at: Drawing) => void} draw draws the sample around the origin
 */

/**
 * The marker of a series: shapes differ as colours do.
 *
 * @param {number} series
 */
export function symbol(series, area = 52) {
  return d3.symbol(d3.symbolsFill[series % d3.symbolsFill.length], area)();
}

/**
 * @param {string} text
 * @param {number} series
 * @returns {Key}
 */
export function seriesKey(text, series) {
  return {
    text,
    draw: (at) => at.append("path").attr("d", symbol(series)).style("fill", seriesColour(series)),
  };
}

/**
 * @param {string} text
 * @param {string} classes
 * @param {string} [colour]
 * @param {number} [width]
 * @returns {Key}
 */
export function lineKey(text, classes, colour, width) {
  return {
    text,
    draw(at) {
      const line = at.append("path").attr("d", "M-9 0h18").attr("class", classes);
      line.style("stroke", colour ?? "").style("stroke-width", width ?? "");
    },
  };
}

/**
 * Draws keys in rows from `top` down.
 *
 * @param {Drawing} svg
 * @param {Key[]} keys
 * @param {number} top
 * @param {number} width
 * @returns {number} the bottom
 */
export function drawLegend(svg, keys, top, width) {
  const legend = svg.append("g");
  let [x, y] = [0, top + ROW / 2];
  for (const key of keys) {
    const text = widthOf(key.text) + KEY <= width ? key.text : shortened(key.text, width / 7);
    if (x > 0 && x + KEY + widthOf(text) > width) [x, y] = [0, y + ROW];
    const item = legend.append("g").attr("transform", `translate(${Math.round(x + 11)} ${y})`);
    key.draw(item);
    item.append("text").attr("class", "muted").attr("x", 14).attr("y", 4).text(text);
    x += KEY + widthOf(text) + 14;
  }
  return keys.length === 0 ? top : y + ROW / 2;
}
