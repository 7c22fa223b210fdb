// A pair's paths in words and numbers.

import * as d3 from "d3";
import { portOf, senderName } from "../model/network.js";
import { tiles } from "../ui/dom.js";
import { rounded, shareOf, whole } from "../ui/format.js";
import { table } from "../ui/table.js";

/** @import {Path, Paths} from "../model/paths.js" */
/** @import {Network, Plan} from "../types.js" */
/** @import {Tile} from "../ui/dom.js" */
/** @import {Route} from "./routes.js" */

const manyPaths = d3.format(",.9~g");

/**
 * @param {Network} network
 * @param {Paths | undefined} paths
 * @param {{scheme: string, pair: string, isCut: boolean, hasLanes: boolean}} about
 */
export function pathTiles(network, paths, { scheme, pair, isCut, hasLanes }) {
  if (!paths || isCut) {
    const detail = `no way leads from ${pair}`;
    return tiles([{ name: "Arrives", value: "Cut off", detail, tone: "bad" }]);
  }
  const path = paths.likeliest();
  const loops = paths.outcome === "loop";
  const delivered = paths.outcome === "delivered";
  /** @type {Tile} */
  const arrival = {
    name: "Arrives",
    value: loops ? "Loops" : shareOf(paths.arriving),
    detail: `${delivered ? "of the pair's traffic" : endOf(network, path)}, under ${scheme}`,
    tone: delivered ? "good" : "bad",
  };
  const hops = paths.hops().filter((hop) => hop.arrives);
  if (hops.length === 0) return tiles([arrival]);
  const lanes = d3.sort(new Set(hops.map((hop) => hop.lane)));
  const numbers = lanes.length > 4 ? `${lanes[0]} to ${lanes.at(-1)}` : lanes.join(", ");
  const arrivals = hops.filter((hop) => hop.diverted && hop.node === paths.destination);
  const diverted = d3.sum(arrivals, (hop) => hop.share);
  return tiles([
    arrival,
    {
      name: "Paths",
      value: manyPaths(paths.count),
      detail: delivered ? `the likeliest takes ${shareOf(path.share)}` : "not all of them arrive",
    },
    {
      name: "Lanes",
      value: hasLanes ? whole(lanes.length) : "Not known",
      detail: hasLanes
        ? `buffer ${lanes.length > 1 ? "classes" : "class"} ${numbers}`
        : "at this size; frond trace has them",
    },
    ...(diverted > 0
      ? [{ name: "On a backup", value: shareOf(diverted), detail: "of the pair's traffic" }]
      : []),
  ]);
}

/**
 * @param {Network} network
 * @param {Plan} plan
 */
export function pathTable(network, plan) {
  /** @type {import("../ui/table.js").Column<{path: Path, hasLanes: boolean}>[]} */
  const columns = [
    { title: "Share", value: ({ path }) => path.share, format: shareOf },
    ...columnsOfPath(network, plan),
    {
      title: "Ports",
      value: ({ path }) =>
        waysOf(path)
          .map((way) => portOf(network, way))
          .join(" "),
    },
    {
      title: "Lanes",
      value: ({ path, hasLanes }) => (hasLanes ? path.hops.map((hop) => hop.lane).join(" ") : ""),
    },
    { title: "Outcome", value: ({ path }) => endOf(network, path) },
  ];
  const caption =
    "Each node has its lane, and each but the last the port by which the packet leaves. " +
    "frond trace --every-path lists the same.";
  return table({ title: "", file: "paths", caption, columns });
}

/**
 * @param {Network} network
 * @param {Plan} plan
 */
export function schemeTable(network, plan) {
  /** @type {import("../ui/table.js").Column<Route>[]} */
  const columns = [
    {
      title: "Scheme",
      value: (route) => route.scheme,
      colour: (route) => (route.delivered ? route.colour : "transparent"),
    },
    ...columnsOfPath(network, plan),
    { title: "Its share", value: (route) => route.path?.share, format: shareOf },
    {
      title: "Paths",
      value: (route) => (route.delivered ? route.paths?.count : undefined),
      format: manyPaths,
    },
    { title: "Outcome", value: ({ path }) => (path ? endOf(network, path) : "cut off") },
  ];
  const caption = "This is the path with the largest share, or one that fails if any does.";
  return table({ title: "Under each scheme", file: "routes", caption, columns });
}

/**
 * @param {Network} network
 * @param {Plan} plan
 * @returns {import("../ui/table.js").Column<{path?: Path}>[]}
 */
function columnsOfPath(network, { metric, costs }) {
  const unit = metric === "delay" ? 1000 : 1;
  /** @type {(costOf: (way: number) => number) => (row: {path?: Path}) => number | undefined} */
  const total =
    (costOf) =>
    ({ path }) =>
      path?.outcome === "delivered" ? d3.sum(waysOf(path), costOf) : undefined;
  const cost = {
    title: metric === "delay" ? "Delay (ms)" : "Cost",
    value: total((way) => unit * costs[way]),
    format: rounded,
  };
  return [
    { title: "Hops", value: total(() => 1), format: whole },
    ...(metric === "hops" ? [] : [cost]),
    {
      title: "Path",
      value: ({ path }) => path && inWords(network, path),
    },
  ];
}

/**
 * @param {Network} network
 * @param {Path} path
 */
function inWords(network, path) {
  const last = network.nodes[path.hops[path.hops.length - 1].node].name;
  return [...waysOf(path).map((way) => senderName(network, way)), last].join(" › ");
}

/** @param {Path} path */
function waysOf({ hops }) {
  return hops.slice(1).map((hop) => hop.way);
}

/**
 * @param {Network} network
 * @param {Path} path
 */
function endOf(network, { hops, outcome }) {
  const nameAt = (/** @type {number} */ at) => network.nodes[hops[at].node].name;
  const last = nameAt(hops.length - 1);
  const ending = {
    delivered: "delivered",
    lost: `dropped at ${last}`,
    "wrong host": `sent to the wrong host, ${last}`,
    loop: `loops back to ${last}`,
  }[outcome];
  const diverted = hops.findIndex((hop) => hop.diverted);
  return diverted < 0 ? ending : `${ending}; on a backup from ${nameAt(diverted - 1)}`;
}
