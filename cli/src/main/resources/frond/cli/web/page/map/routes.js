// How a pair's paths look on a map. Only what arrives is drawn as a route.

import * as d3 from "d3";
import { head, tail } from "../model/network.js";
import { seriesColour } from "../ui/colours.js";
import { shareOf } from "../ui/format.js";
import { lineKey } from "../ui/legend.js";
import { paintTags } from "./names.js";
import { ARROW } from "./paint.js";

/** @import {Paths} from "../model/paths.js" */
/** @import {Drawing, Network} from "../types.js" */
/** @import {Look} from "./map.js" */
/** @import {Scene} from "./scene.js" */

/** With more lanes on a pair's paths, their colours could not be told apart. */
const MOST_LANE_COLOURS = 8;
const LEAST_LENGTH_FOR_ARROW = 30;
const WHOLE = 1 - 1e-9;

/**
 * One scheme's paths: as wide as their shares, in the colours of their lanes, and dashed on backups.
 *
 * @param {Network} network
 * @param {Paths} paths
 * @param {boolean} hasLanes
 * @param {Paths} [former] the pair's paths while all links were up
 * @returns {Look}
 */
export function pathsLook(network, paths, hasLanes, former) {
  const hops = paths.hops();
  const arriving = hops.filter((hop) => hop.arrives);
  const lanes = d3.sort(new Set(arriving.map((hop) => hop.lane)));
  const byLane = hasLanes && lanes.length <= MOST_LANE_COLOURS;
  const colourOf = (/** @type {number} */ lane) => seriesColour(byLane ? lane : 0);
  const strands = d3
    .flatGroup(
      arriving,
      (hop) => hop.way,
      (hop) => colourOf(hop.lane),
      (hop) => hop.diverted,
    )
    .map(([way, colour, diverted, alike]) => {
      return { way, colour, diverted, share: d3.sum(alike, (hop) => hop.share) };
    });
  const byWay = d3.group(strands, (strand) => strand.way);
  const astray = [
    ...d3.difference(
      hops.map((hop) => hop.way),
      byWay.keys(),
    ),
  ];
  const left = [...d3.difference(former?.hops().map((hop) => hop.way) ?? [], byWay.keys())];
  const stops = new Map(
    d3.sort(strands, (each) => each.share).map(({ way, colour }) => [head(network, way), colour]),
  );
  if (arriving.length > 0) stops.set(paths.start.node, colourOf(paths.start.lane));
  const tags = [...byWay].map(([way, alike]) => {
    const share = d3.sum(alike, (strand) => strand.share);
    return { way, share, text: share < WHOLE ? shareOf(share) : "" };
  });
  const failures = paths.failures();
  const manyLanes = hasLanes ? `on ${lanes.length} lanes` : "route";
  return {
    colour: (node) => stops.get(node),
    keys: [
      ...(byLane ? lanes : lanes.slice(0, 1)).map((lane) =>
        lineKey(byLane ? `lane ${lane}` : manyLanes, "line", colourOf(lane), 4),
      ),
      ...keyIf(
        strands.some((each) => each.diverted),
        lineKey("on a backup", "line detour", "var(--ink)", 4),
      ),
      ...keyIf(left.length > 0, lineKey("with all links up", "line former")),
      ...keyIf(
        astray.length > 0,
        lineKey(
          paths.outcome === "loop" ? "no route: packets can loop" : "never arrives",
          "line astray",
        ),
      ),
      ...keyIf(
        failures.some((each) => !each.loops),
        stopKey("dropped here"),
      ),
      ...keyIf(
        failures.some((each) => each.loops),
        stopKey("sent into a loop here"),
      ),
    ],
    overlay(layer, scene) {
      paintWays(layer, scene, left, "former");
      paintWays(layer, scene, astray, "astray");
      for (const [way, alike] of byWay) paintStrands(layer, scene, alike, byWay.has(way ^ 1));
    },
    marks(layer, scene) {
      for (const node of new Set(failures.map((each) => each.node))) {
        const [x, y] = scene.points[node];
        const ring = layer.append("circle").attr("class", "stop").attr("cx", x).attr("cy", y);
        ring.attr("r", scene.radiusOf(node) + 1.5);
      }
      return paintTags(
        layer,
        scene,
        d3.sort(tags, (tag) => -tag.share),
      );
    },
  };
}

/**
 * The strands of one way lie side by side, and keep right of any that come back.
 *
 * @param {Drawing} layer
 * @param {Scene} scene
 * @param {{way: number, colour: string, diverted: boolean, share: number}[]} strands
 * @param {boolean} twoWay
 */
function paintStrands(layer, scene, strands, twoWay) {
  const widest = scene.radius < 4 ? 3.4 : 5;
  const widths = strands.map(({ share }) => Math.max(1.2, widest * Math.sqrt(Math.min(1, share))));
  let edge = twoWay ? 1.5 : -d3.sum(widths) / 2;
  strands.forEach(({ way, colour, diverted }, at) => {
    const right = edge + widths[at] / 2;
    edge += widths[at];
    const line = paintWays(layer, scene, [way], diverted ? "route detour" : "route", right);
    line?.attr("data-way", way).style("stroke", colour).style("stroke-width", widths[at]);
    if (scene.length(way) < LEAST_LENGTH_FOR_ARROW) return;
    const arrow = layer.append("path").attr("d", ARROW).style("fill", colour);
    const size = (0.55 + 0.19 * widths[at]).toFixed(2);
    arrow.attr("transform", `${scene.placeAt(way, 0.64, right)}scale(${size})`);
  });
}

/**
 * Each scheme's likeliest path. Different ones run side by side, like the lines of a metro map.
 *
 * @param {Network} network
 * @param {{scheme: string, colour: string, ways: number[], delivered: boolean}[]} routes
 * @returns {Look}
 */
export function schemesLook(network, routes) {
  const delivered = routes.filter((route) => route.delivered);
  const lines = [...d3.group(delivered, (route) => route.colour)];
  const strands = lines.flatMap(([colour, [{ ways }]]) => ways.map((way) => ({ way, colour })));
  const byWay = d3.group(strands, (strand) => strand.way);
  const failing = routes.filter((route) => !route.delivered);
  const names = (/** @type {typeof routes} */ some) => some.map((each) => each.scheme).join(", ");
  const stops = new Set(
    delivered.flatMap(({ ways }) =>
      ways.flatMap((way) => [tail(network, way), head(network, way)]),
    ),
  );
  return {
    colour: (node) => (stops.has(node) ? "var(--muted)" : undefined),
    keys: [
      ...lines.map(([colour, alike]) => lineKey(names(alike), "line", colour, 4)),
      ...keyIf(failing.length > 0, lineKey(`never arrives: ${names(failing)}`, "line astray")),
    ],
    overlay(layer, scene) {
      const width = scene.radius < 4 ? 2.4 : 3.4;
      paintWays(layer, scene, [...new Set(failing.flatMap((route) => route.ways))], "astray");
      for (const [way, alike] of byWay) {
        const middle = byWay.has(way ^ 1) ? -0.5 : (alike.length - 1) / 2;
        alike.forEach(({ colour }, at) => {
          const line = paintWays(layer, scene, [way], "route", (at - middle) * (width + 0.6));
          line?.style("stroke", colour).style("stroke-width", width);
        });
      }
    },
  };
}

/**
 * @param {Drawing} layer
 * @param {Scene} scene
 * @param {number[]} ways
 * @param {string} classes
 */
function paintWays(layer, scene, ways, classes, right = 0) {
  if (ways.length === 0) return undefined;
  const line = layer.append("path").attr("class", `line ${classes}`);
  return line.attr("d", ways.map((way) => scene.path(way, right, true)).join(""));
}

/** @typedef {import("../ui/legend.js").Key} Key */

/**
 * @param {boolean} needed
 * @param {Key} key
 */
function keyIf(needed, key) {
  return needed ? [key] : [];
}

/**
 * @param {string} text
 * @returns {Key}
 */
function stopKey(text) {
  return { text, draw: (at) => at.append("circle").attr("class", "stop").attr("r", 6) };
}
