// The loads of links in numbers: the busiest, all of them, and how evenly they are spread.

import * as d3 from "d3";
import { head, openWays, portOf, senderName, tail } from "../model/network.js";
import { chart } from "../ui/chart.js";
import { seriesOf } from "../ui/colours.js";
import { percent, shareOf } from "../ui/format.js";
import { table } from "../ui/table.js";
import { toneOf } from "../ui/verdict.js";

/** @import {followAll} from "../model/loads.js" */
/** @import {Load, Network, Routing} from "../types.js" */
/** @import {Tile} from "../ui/dom.js" */

/**
 * What one map shows.
 *
 * @typedef {object} Side
 * @property {string} title
 * @property {string} name short, for a column or a tile
 * @property {number[]} load by way
 * @property {number[]} failed links
 */

const amount = d3.format(",.6~r");

/**
 * @param {number[]} load
 * @param {Load} spec
 */
export function counted(load, { weights }) {
  return load.map((each, way) => each * weights[way]);
}

/**
 * Whether some links are slower than others.
 *
 * @param {Load} spec
 */
export function isWeighted({ weights }) {
  return weights.some((weight) => weight > 1);
}

/**
 * @param {Network} network
 * @param {Side[]} sides
 * @param {Load} spec
 * @param {boolean} sampled
 * @returns {Tile[]}
 */
export function busiestTiles(network, sides, spec, sampled) {
  return sides.map(({ name, load }) => {
    const loads = counted(load, spec);
    const way = d3.maxIndex(loads, Math.fround);
    if (!(loads[way] > 0)) return { name: `Busiest link (${name})`, value: "0" };
    const [from, to] = [senderName(network, way), network.nodes[head(network, way)].name];
    return {
      name: `Busiest link (${name})`,
      value: amount(loads[way]),
      detail: `from ${from} to ${to}${isWeighted(spec) ? ", against bandwidth" : ""}${sampled ? ", in a sample" : ""}`,
    };
  });
}

/**
 * @param {ReturnType<typeof followAll>} traffic
 * @returns {Tile[]}
 */
export function fateTiles({ offered, cutOff, lost, diverted }) {
  const part = (/** @type {number} */ some) =>
    `${shareOf(some / (offered + cutOff || 1))} of all traffic`;
  /** @type {Tile} */
  const parted = {
    name: "Cut off",
    value: amount(cutOff),
    detail: `${part(cutOff)}, left out of the loads`,
    tone: "warn",
  };
  return [
    { name: "On a backup", value: amount(diverted), detail: part(diverted) },
    { name: "Lost", value: amount(lost), detail: part(lost), tone: toneOf(lost === 0, cutOff > 0) },
    ...(cutOff > 0 ? [parted] : []),
  ];
}

/**
 * @param {Network} network
 * @param {Side[]} sides
 * @param {Load} spec
 */
export function linkTable(network, sides, spec) {
  const last = sides[sides.length - 1];
  const loads = counted(last.load, spec);
  /** @type {import("../ui/table.js").Column<number>} */
  const weighted = {
    title: `Against bandwidth (${last.name})`,
    value: (way) => (spec.weights[way] > 0 ? loads[way] : undefined),
    format: amount,
  };
  const rows = d3.sort(
    openWays(network, sides[0].failed),
    (way) => -Math.fround(loads[way]),
    (way) => spec.weights[way] === 0,
    (way) => -Math.fround(last.load[way]),
  );
  return table({
    title: "Busiest links",
    file: "load",
    caption: network.hostCount > 0 ? "Hosts' own links come last." : undefined,
    rows,
    columns: [
      { title: "From", value: (way) => network.nodes[tail(network, way)].name },
      { title: "To", value: (way) => network.nodes[head(network, way)].name },
      { title: "Port", value: (way) => portOf(network, way), format: String },
      ...sides.map(({ name, load }) => ({
        title: `Load (${name})`,
        value: (/** @type {number} */ way) => load[way],
        format: amount,
      })),
      ...(isWeighted(spec) ? [weighted] : []),
    ],
  }).element;
}

/**
 * @param {Routing[]} routings
 * @param {number[]} open ways
 * @param {Load} spec
 */
export function spreadChart(routings, open, spec) {
  const ways = open.filter((way) => spec.weights[way] > 0);
  return chart({
    title: "How evenly each scheme spreads it",
    file: "load-spread",
    caption: "These are the loads that each scheme was planned for.",
    x: { title: "links, busiest first", format: percent },
    y: { title: isWeighted(spec) ? "load against bandwidth" : "load", format: d3.format("~s") },
    lines: routings.map(({ scheme, load }) => ({
      name: scheme,
      series: seriesOf(scheme),
      as: "line",
      samples: d3
        .sort(
          ways.map((way) => load[way] * spec.weights[way]),
          d3.descending,
        )
        .map((y, at) => ({ x: at / Math.max(1, ways.length - 1), y })),
    })),
  });
}
