// The route between two picked nodes, under each scheme.

import * as d3 from "d3";
import { networkMap } from "../map/map.js";
import { endpoints, nodeTitle } from "../model/network.js";
import { walk } from "../model/tables.js";
import { schemeColour } from "../ui/colours.js";
import { button, labelled, nodeSelect } from "../ui/controls.js";
import { box, notes } from "../ui/dom.js";
import { rounded, shareOf, whole } from "../ui/format.js";
import { lineKey } from "../ui/legend.js";
import { table } from "../ui/table.js";

/** @import {Network, Plan, Routing, View} from "../types.js" */

/** @typedef {ReturnType<typeof walk> & {scheme: string, colour: string}} Route */

/** @type {View} */
export const routesView = {
  id: "routes",
  title: "Routes",
  async render(context) {
    const { get, picks } = context;
    const [network, plan, schemes] = [
      await get("network"),
      await get("plan"),
      await get("schemes"),
    ];
    const remarks = notes([
      ...new Set([network.leftOut, ...schemes.routings.map((each) => each.leftOut)]),
    ]);
    const routings = schemes.routings.filter((each) => each.tables);
    const ends = endpoints(network);
    if (routings.length === 0) return remarks;
    if (ends.length < 2) return notes(["A route needs two nodes that send and receive."]);

    let from = picks.node !== undefined && ends.includes(picks.node) ? picks.node : ends[0];
    let to = picks.destination ?? mostDisputed(network, routings, from, ends);
    /** @type {Route[]} */
    let routes = [];
    const sources = nodeSelect(network, ends, from, (node) => pick(node, to));
    const targets = nodeSelect(network, ends, to, (node) => pick(from, node));
    const map = networkMap(context, {
      network,
      title: "",
      file: "routes",
      caption:
        "Click a node to send to it, or Shift-click to send from it. Of several paths, the thick line has the largest share, and thin lines show the others.",
      controls: box(
        "controls",
        labelled("From", sources),
        labelled("To", targets),
        button("Swap", () => pick(to, from)),
      ),
      onNode(node, withShift) {
        if (ends.includes(node)) pick(withShift ? node : from, withShift ? to : node);
      },
      look: () => look(routes, from, to),
    });
    const list = routeTable(network, plan);

    /**
     * @param {number} source
     * @param {number} destination
     */
    function pick(source, destination) {
      [picks.node, picks.destination] = [from, to] = [source, destination];
      [sources.value, targets.value] = [String(from), String(to)];
      routes = routesOf(network, routings, from, to);
      map.redraw(`From ${nodeTitle(network, from)} to ${nodeTitle(network, to)}`);
      list.show(routes);
    }

    pick(from, to);
    return [box("columns wide-left", map.element, list.element), ...remarks];
  },
};

/**
 * Schemes that take the same route share the colour of the first.
 *
 * @param {Network} network
 * @param {Routing[]} routings
 * @param {number} from
 * @param {number} to
 * @returns {Route[]}
 */
function routesOf(network, routings, from, to) {
  const walks = routings.flatMap(({ scheme, tables }) =>
    tables ? [{ scheme, ...walk(network, tables, from, to) }] : [],
  );
  const alike = d3.group(walks, (each) => each.taken.join() + "|" + each.ways.join());
  return walks.map((each) => {
    const [first] = alike.get(each.taken.join() + "|" + each.ways.join()) ?? [each];
    return { ...each, colour: schemeColour(first.scheme) };
  });
}

/**
 * A destination worth opening on: the schemes differ most in how they reach it.
 *
 * @param {Network} network
 * @param {Routing[]} routings
 * @param {number} from
 * @param {number[]} ends
 */
function mostDisputed(network, routings, from, ends) {
  const stride = Math.ceil(ends.length / 40);
  const tried = ends.filter((node) => node !== from).filter((_, at) => at % stride === 0);
  const dispute = (/** @type {number} */ to) => {
    const routes = routesOf(network, routings, from, to);
    const variety = new Set(routes.map((route) => route.colour)).size;
    return variety + (d3.min(routes, (route) => route.ways.length) ?? 0) / network.nodes.length;
  };
  return tried[d3.maxIndex(tried, dispute)];
}

/**
 * Different routes run side by side, like the lines of a metro map.
 *
 * @param {Route[]} routes
 * @param {number} from
 * @param {number} to
 * @returns {import("../map/map.js").Look}
 */
function look(routes, from, to) {
  const lines = [...d3.group(routes, (route) => route.colour)];
  return {
    linkClass: () => "faint",
    picked: [from, to],
    named: routes.flatMap((route) => route.nodes),
    keys: lines.map(([colour, alike]) =>
      lineKey(alike.map((route) => route.scheme).join(", "), "line", colour, 4),
    ),
    overlay(layer, scene) {
      const width = scene.radius < 4 ? 2.4 : 3.4;
      lines.forEach(([colour, [{ ways, taken }]], at) => {
        const right = (at - (lines.length - 1) / 2) * (width + 0.6);
        const draw = (/** @type {number[]} */ some, /** @type {number} */ thickness) => {
          const line = layer.append("path").attr("class", "line");
          line.attr("d", some.map((way) => scene.path(way, right)).join(""));
          line.style("stroke", colour).style("stroke-width", thickness);
        };
        const others = [...d3.difference(taken, ways)];
        if (others.length > 0) draw(others, 1);
        draw(ways, width);
      });
    },
  };
}

/**
 * @param {Network} network
 * @param {Plan} plan
 */
function routeTable(network, { metric, costs }) {
  const unit = metric === "delay" ? 1000 : 1;
  /** @type {import("../ui/table.js").Column<Route>} */
  const cost = {
    title: metric === "delay" ? "Delay (ms)" : "Cost",
    value: (route) =>
      route.delivered ? unit * d3.sum(route.ways, (way) => costs[way]) : undefined,
    format: rounded,
  };
  return table({
    title: "Under each scheme",
    file: "routes",
    columns: [
      { title: "Scheme", value: (route) => route.scheme, colour: (route) => route.colour },
      {
        title: "Hops",
        value: (route) => (route.delivered ? route.ways.length : undefined),
        format: whole,
      },
      ...(metric === "hops" ? [] : [cost]),
      {
        title: "Path",
        value: (route) =>
          route.nodes.map((node) => network.nodes[node].name).join(" › ") +
          (route.delivered ? "" : " (never arrives)"),
        most: 96,
      },
      { title: "Its share", value: (route) => route.share, format: shareOf },
      {
        title: "Paths",
        value: (route) => (route.delivered ? route.paths : undefined),
        format: d3.format(",.9~g"),
      },
    ],
  });
}
