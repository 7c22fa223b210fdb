// The paths between two picked nodes: all of one scheme's, and the likeliest of each scheme's.

import * as d3 from "d3";
import { networkMap } from "../map/map.js";
import { pathsLook, schemesLook } from "../map/routes.js";
import { Forwarder } from "../model/forwarder.js";
import { cutOff, endpoints, nodeTitle } from "../model/network.js";
import { MOST_PATHS, Paths } from "../model/paths.js";
import { picksIn } from "../picks.js";
import { kept } from "../state.js";
import { schemeColour } from "../ui/colours.js";
import { button, labelled, nodeSelect, select } from "../ui/controls.js";
import { box, notes } from "../ui/dom.js";
import { whole } from "../ui/format.js";
import { qualified } from "../ui/verdict.js";
import { failuresIn, unrepairedWarnings } from "./failures.js";
import { pathTable, pathTiles, schemeTable } from "./paths.js";
import { shownRouting } from "./shared.js";

/** @import {Path} from "../model/paths.js" */
/** @import {Routing, View} from "../types.js" */

/**
 * One scheme's way from the source to the destination. It has no paths if the plan has no way.
 *
 * @typedef {object} Route
 * @property {string} scheme
 * @property {string} colour
 * @property {Paths} [paths]
 * @property {Path} [path] the likeliest
 * @property {number[]} ways of that path
 * @property {boolean} delivered
 */

const SHOWS = [
  { value: "paths", text: "every path" },
  { value: "schemes", text: "every scheme" },
];
const DESTINATIONS_TRIED = 20;

/** @type {View} */
export const routesView = {
  id: "routes",
  title: "Routes",
  async render(context) {
    const { picks, live } = context;
    const network = await context.get("network");
    const failures = failuresIn(context, network);
    const { get, failed, unrepaired } = failures;
    const [plan, schemes] = [await get("plan"), await get("schemes")];
    const remarks = notes([
      ...new Set([network.leftOut, ...schemes.routings.map((each) => each.leftOut)]),
    ]);
    const routings = schemes.routings.filter((each) => each.tables);
    const ends = endpoints(network);
    if (routings.length === 0) return remarks;
    if (ends.length < 2) return notes(["A route needs two nodes that send and receive."]);

    const routing = await shownRouting({ ...context, get }, update);
    const shown = () => routings.find((r) => r.scheme === routing.current().scheme) ?? routings[0];
    const known = [...d3.difference(failed, unrepaired)];
    /** @type {(routing: Routing, down: number[]) => Forwarder} */
    const forwarderOf = ({ tables }, down) =>
      new Forwarder(network, /** @type {any} */ (tables), down);
    const forwarders = routings.map((each) =>
      forwarderOf(each, each.tables?.backups ? failed : known),
    );
    /** @type {(source: number, destination: number) => Route[]} */
    const routesOf = (source, destination) => {
      const joined = !cutOff(network, known, source).has(destination);
      const all = forwarders.map((each) =>
        joined ? new Paths(each, source, destination) : undefined,
      );
      return coloured(routings, all);
    };

    const isEnd = (/** @type {number | undefined} */ node) => ends.find((end) => end === node);
    let from = isEnd(picks.node) ?? ends[0];
    let to = isEnd(picks.destination) ?? mostDisputed(ends, from, routesOf);
    /** @type {import("../map/map.js").Look} */
    let look = {};
    const sources = nodeSelect(network, ends, from, (node) => pick(node, to));
    const targets = nodeSelect(network, ends, to, (node) => pick(from, node));
    const shows = kept("routes.show", select(SHOWS, "paths", update));
    const map = networkMap(
      { picks: picksIn(network, "routes."), live },
      {
        network,
        failures,
        title: "",
        file: "routes",
        caption:
          "A wider line carries a larger share of the pair's traffic, and the nodes that it stops " +
          "at are filled. Click a node to send to it, or Shift-click to send from it.",
        controls: box(
          "controls",
          labelled("From", sources),
          labelled("To", targets),
          button("Swap", () => pick(to, from)),
          ...routing.controls,
          labelled("Show", shows),
          ...failures.controls,
        ),
        onNode(node, withShift) {
          if (ends.includes(node)) pick(withShift ? node : from, withShift ? to : node);
        },
        look: () => look,
      },
    );
    const top = box("stack");
    const [pathList, schemeList] = [pathTable(network, plan), schemeTable(network, plan)];
    const view = box("stack", top, map.element, pathList.element, schemeList.element);

    /**
     * @param {number} source
     * @param {number} destination
     */
    function pick(source, destination) {
      [picks.node, picks.destination] = [from, to] = [source, destination];
      [sources.value, targets.value] = [String(from), String(to)];
      update();
    }

    function update() {
      const { scheme, tables } = shown();
      const routes = routesOf(from, to);
      const { paths, path } = routes[routings.indexOf(shown())];
      const every = paths?.every();
      const former =
        unrepaired.length > 0 && paths
          ? new Paths(forwarderOf(shown(), known), from, to)
          : undefined;
      const bySchemes = shows.value === "schemes";
      const drawn = bySchemes
        ? routes.flatMap((route) => route.path?.hops ?? [])
        : [...(path?.hops ?? []), ...(paths?.hops() ?? [])];
      const passed = [...new Set([from, to, ...drawn.map((hop) => hop.node)])];
      look = {
        ...(paths &&
          (bySchemes
            ? schemesLook(network, routes)
            : pathsLook(network, paths, !!tables?.lanes, former))),
        linkClass: () => "faint",
        origin: from,
        picked: [from, to],
        named: passed,
        subject: passed,
      };
      const pair = `${nodeTitle(network, from)} to ${nodeTitle(network, to)}`;
      map.redraw(`From ${pair}${bySchemes ? "" : ` under ${scheme}`}`);
      const isCut = cutOff(network, failed, from).has(to);
      const warnings = unrepairedWarnings(shown(), unrepaired, live !== undefined);
      const figures = pathTiles(network, paths, { scheme, pair, isCut, hasLanes: !!tables?.lanes });
      top.replaceChildren(figures);
      // The map stays in place, since it holds the control that has the focus.
      view.querySelector(".warning")?.remove();
      view.prepend(...qualified([{ warnings }]));
      const title =
        paths && !every
          ? `One of the paths under ${scheme}, which are more than ${whole(MOST_PATHS)}`
          : `Every path under ${scheme}`;
      const rows = every ?? (path ? [path] : []);
      pathList.show(
        rows.map((each) => ({ path: each, hasLanes: !!tables?.lanes })),
        title,
      );
      pathList.element.hidden = !paths;
      schemeList.show(routes);
    }

    pick(from, to);
    return [view, ...remarks];
  },
};

/**
 * Schemes whose likeliest paths are the same share the colour of the first.
 *
 * @param {Routing[]} routings
 * @param {(Paths | undefined)[]} all by routing
 * @returns {Route[]}
 */
function coloured(routings, all) {
  const routes = routings.map(({ scheme }, at) => {
    const path = all[at]?.likeliest();
    const ways = path?.hops.slice(1).map((hop) => hop.way) ?? [];
    return { scheme, paths: all[at], path, ways, delivered: path?.outcome === "delivered" };
  });
  return routes.map((route) => {
    const first = routes.find((other) => other.ways.join() === route.ways.join()) ?? route;
    return { ...route, colour: schemeColour(first.scheme) };
  });
}

/**
 * A destination worth opening on: the schemes differ most in how they reach it.
 *
 * @param {number[]} ends
 * @param {number} from
 * @param {(source: number, destination: number) => Route[]} routesOf
 */
function mostDisputed(ends, from, routesOf) {
  const stride = Math.ceil(ends.length / DESTINATIONS_TRIED);
  const tried = ends.filter((node) => node !== from).filter((_, at) => at % stride === 0);
  const dispute = (/** @type {number} */ to) => {
    const routes = routesOf(from, to);
    const variety = new Set(routes.map((route) => route.colour)).size;
    const hops = d3.min(routes, (route) => route.ways.length) ?? 0;
    return variety + hops / (hops + 1);
  };
  return tried[d3.maxIndex(tried, dispute)];
}
