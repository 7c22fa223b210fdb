// How much each link carries.

import * as d3 from "d3";
import { heat } from "../map/heat.js";
import { networkMap } from "../map/map.js";
import { head, openWays, tail } from "../model/network.js";
import { chart } from "../ui/chart.js";
import { seriesOf } from "../ui/colours.js";
import { box, notes } from "../ui/dom.js";
import { percent, rounded } from "../ui/format.js";
import { table } from "../ui/table.js";
import { shownRouting } from "./shared.js";

/** @import {View} from "../types.js" */

/** @type {View} */
export const loadView = {
  id: "load",
  title: "Link load",
  async render(context) {
    const { get, live } = context;
    const [network, plan, schemes] = [
      await get("network"),
      await get("plan"),
      await get("schemes"),
    ];
    if (network.leftOut) return notes([network.leftOut]);
    const routing = await shownRouting(context, update);
    const ways = openWays(network, live?.choice?.failed);
    const load = () => routing.current().load;
    const busiestFirst = () => d3.sort(ways, (way) => -load()[way]);

    const map = networkMap(context, {
      network,
      title: "",
      file: "load",
      caption: `Load is in ${plan.loadUnit}. Each direction of a link is drawn on its right.`,
      controls: box("controls", ...routing.controls),
      look: () => ({
        ...heat(load(), d3.max(load()) ?? 0, rounded),
        named: busiestFirst()
          .slice(0, 8)
          .map((way) => tail(network, way)),
      }),
    });
    /** @type {import("../ui/table.js").Column<number>[]} */
    const columns = [
      { title: "From", value: (way) => network.nodes[tail(network, way)].name },
      { title: "To", value: (way) => network.nodes[head(network, way)].name },
      { title: "Load", value: (way) => load()[way], format: d3.format(",.6~r") },
    ];
    const caption =
      network.hostCount > 0
        ? "Hosts' own links are listed too, though no scheme can unload them."
        : undefined;
    const list = table({ title: "Busiest links", file: "load", caption, columns });
    const spread = chart({
      title: "How evenly each scheme spreads it",
      file: "load-spread",
      x: { title: "links, busiest first", format: percent },
      y: { title: "load" },
      lines: schemes.routings.map((each) => ({
        name: each.scheme,
        series: seriesOf(each.scheme),
        as: "line",
        samples: d3
          .sort(
            ways.map((way) => each.load[way]),
            d3.descending,
          )
          .map((y, at) => ({ x: at / Math.max(1, ways.length - 1), y })),
      })),
    });

    function update() {
      map.redraw(`Link load under ${routing.current().scheme}`);
      list.show(busiestFirst());
    }

    update();
    return [box("columns wide-left", map.element, box("stack", spread, list.element))];
  },
};
