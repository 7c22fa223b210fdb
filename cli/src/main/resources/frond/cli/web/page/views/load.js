// How much each link carries: before and after spreading, or before and after a failure.

import * as d3 from "d3";
import { heat } from "../map/heat.js";
import { networkMap } from "../map/map.js";
import { Forwarder } from "../model/forwarder.js";
import { canFollowAll, followAll } from "../model/loads.js";
import { head, openWays, tail } from "../model/network.js";
import { picksIn } from "../picks.js";
import { kept } from "../state.js";
import { labelled, select } from "../ui/controls.js";
import { box, element, notes, tiles } from "../ui/dom.js";
import { rounded } from "../ui/format.js";
import { qualified } from "../ui/verdict.js";
import { busiestTiles, counted, fateTiles, isWeighted, linkTable, spreadChart } from "./busiest.js";
import { failuresIn, unrepairedWarnings } from "./failures.js";
import { shownRouting } from "./shared.js";

/** @import {Load, Network, Routing, View} from "../types.js" */
/** @import {Side} from "./busiest.js" */

/** The schemes that spread traffic, each with the one whose labels it has and that does not. */
const UNSPREAD = new Map([
  ["balanced", "compact"],
  ["ecmp", "shortest"],
]);
const MOST_NAMED = 8;

/** @type {View} */
export const loadView = {
  id: "load",
  title: "Link load",
  async render(context) {
    const { live } = context;
    const network = await context.get("network");
    if (network.leftOut) return notes([network.leftOut]);
    const failures = failuresIn(context, network);
    const { get, failed, unrepaired } = failures;
    const [plan, { routings }] = [await get("plan"), await get("schemes")];
    const known = [...d3.difference(failed, unrepaired)];
    const routing = await shownRouting({ ...context, get }, update);
    const items = [{ value: "unspread", text: "before spreading" }, "nothing"];
    const beside = select([...items, ...routings.map((each) => each.scheme)], "unspread", update);
    kept("load.beside", beside);
    const besideControl = labelled("Beside", beside);
    const bandwidth = kept("load.bandwidth", element("input", { type: "checkbox", checked: "" }));
    bandwidth.addEventListener("change", update);
    const weighing = isWeighted(plan.load) ? [labelled("Against bandwidth", bandwidth)] : [];
    const controls = box(
      "controls",
      ...routing.controls,
      besideControl,
      ...weighing,
      ...failures.controls,
    );
    const figures = box("stack");

    /** @param {Routing} shown */
    function underSchemes(shown) {
      const base = UNSPREAD.get(shown.scheme);
      const wanted = beside.value === "unspread" ? base : beside.value;
      const other = routings.find(({ scheme }) => scheme === wanted && scheme !== shown.scheme);
      const titles =
        other && other.scheme === base ? ["Before spreading,", "After spreading,"] : [];
      return [...(other ? [other] : []), shown].map(({ scheme, load }, at) => ({
        title: `${titles[at] ?? "Link load"} under ${scheme}`,
        name: scheme,
        load,
        failed: known,
      }));
    }

    function update() {
      const shown = routing.current();
      const { scheme, tables } = shown;
      const spec = bandwidth.checked
        ? plan.load
        : { ...plan.load, weights: plan.load.weights.map(Math.sign) };
      const warnings = unrepairedWarnings(shown, unrepaired, live !== undefined);
      const asked = unrepaired.length > 0 && tables?.backups;
      const after =
        asked &&
        canFollowAll(network, spec) &&
        followAll(new Forwarder(network, tables, failed), spec);
      if (asked && !after) {
        warnings.push(
          "A page cannot follow this many pairs, so these are the loads with all links up. Routes follows any one pair.",
        );
      }
      /** @type {Side[]} */
      const sides = after
        ? [
            {
              title: `Before the failure, under ${scheme}`,
              name: "before",
              load: shown.load,
              failed: [],
            },
            {
              title: `After the failure, under ${scheme}`,
              name: "after",
              load: after.load,
              failed,
            },
          ]
        : underSchemes(shown);
      besideControl.hidden = Boolean(after);
      const headline = [
        ...busiestTiles(network, sides, spec, shown.sampled),
        ...(after ? fateTiles(after) : []),
      ];
      const maps = mapsOf(
        { picks: picksIn(network, "load."), live },
        network,
        sides,
        spec,
        failures.toggle,
      );
      figures.replaceChildren(
        ...qualified([{ warnings }], tiles(headline)),
        box(maps.length > 1 ? "columns" : "stack", ...maps),
        box(
          "columns",
          spreadChart(routings, openWays(network, known), spec),
          linkTable(network, sides, spec),
        ),
      );
    }

    update();
    return [box("card", controls), figures];
  },
};

/**
 * Maps with one scale and one zoom.
 *
 * @param {Parameters<typeof networkMap>[0]} context
 * @param {Network} network
 * @param {Side[]} sides
 * @param {Load} spec
 * @param {(link: number) => void} toggle
 */
function mapsOf(context, network, sides, spec, toggle) {
  const loads = sides.map((side) => counted(side.load, spec));
  const most = d3.max(loads.flat()) ?? 0;
  const caption =
    `Load is in ${spec.unit}. Each direction of a link is drawn on its right.` +
    (isWeighted(spec)
      ? " It counts against bandwidth: on a link half as fast as the fastest, twice."
      : "") +
    (network.hostCount > 0 ? " Only the links that routing can unload are shaded." : "");
  const maps = sides.map(({ title, failed }, at) => {
    const isLast = at === sides.length - 1;
    const busiest = d3.sort(loads[at].keys(), (way) => -loads[at][way]).slice(0, MOST_NAMED);
    const named = busiest.flatMap((way) => [tail(network, way), head(network, way)]);
    return networkMap(context, {
      network,
      title,
      file: isLast ? "load" : "load-before",
      caption: isLast ? caption : "Both maps have the same scale.",
      failures: { failed, toggle: isLast ? toggle : undefined },
      look: () => ({ ...heat(loads[at], most, rounded), named }),
      onZoom: () => maps[1 - at]?.redraw(),
    });
  });
  return maps.map((map) => map.element);
}
