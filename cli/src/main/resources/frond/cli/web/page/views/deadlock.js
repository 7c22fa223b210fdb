// The dependency cycle, and the replay in which it closes.

import { networkMap } from "../map/map.js";
import { senderName } from "../model/network.js";
import { picksIn } from "../picks.js";
import { paintCycle, waysOf } from "../replay/packets.js";
import { replayFigure } from "../replay/replay.js";
import { box, notes, tiles } from "../ui/dom.js";
import { count } from "../ui/format.js";
import { lineKey } from "../ui/legend.js";
import { table } from "../ui/table.js";
import { deadlockTile } from "../ui/verdict.js";
import { shownRouting } from "./shared.js";

/** @import {Context, Deadlock, Network, View} from "../types.js" */

/** @type {View} */
export const deadlockView = {
  id: "deadlock",
  title: "Deadlock",
  async render(context) {
    const { get, signal } = context;
    const [network, plan, deadlock] = [
      await get("network"),
      await get("plan"),
      await get("deadlock"),
    ];
    const { cycle, replay } = deadlock;
    if (network.leftOut) return notes([network.leftOut]);
    const routing = await shownRouting(context, update);
    const top = box("stack");
    const { scheme } = plan.routing;
    const figures = box(
      "stack",
      replay && replayFigure(network, replay, signal),
      cycle.length > 0 &&
        box("columns wide-left", cycleMap(context, network, cycle), cycleTable(network, cycle)),
      ...notes([deadlock.noReplay]),
    );

    function update() {
      const { scheme: shown, verdict } = routing.current();
      const own = { ...deadlockTile(verdict), name: `Deadlock under ${shown}` };
      figures.hidden = shown !== scheme;
      const oneClass = {
        name: "With one class",
        value: cycle.length > 0 ? "Possible" : "Impossible",
        detail: cycle.length > 0 ? "as shown below" : "",
      };
      const alone = figures.hidden || verdict?.classes === 1;
      const other = `This report has the cycle and the replay of ${scheme} only; frond report --scheme ${shown} draws these.`;
      top.replaceChildren(
        tiles(alone ? [own] : [own, oneClass]),
        ...notes([figures.hidden ? other : ""]),
      );
    }

    update();
    return [box("controls", ...routing.controls), top, figures];
  },
};

/**
 * @param {Context} context
 * @param {Network} network
 * @param {Deadlock["cycle"]} cycle
 */
function cycleMap(context, network, cycle) {
  const ways = waysOf(
    network,
    cycle.map((wait) => wait.buffer),
  );
  const nodes = cycle.map((wait) => wait.buffer.node);
  return networkMap(
    { ...context, picks: picksIn(network, "deadlock.") },
    {
      network,
      focus: nodes,
      title: "The dependency cycle",
      file: "cycle",
      caption: "With one class, a packet in each of these buffers can wait for the next buffer.",
      look: () => ({
        linkClass: () => "faint",
        colour: (node) => (nodes.includes(node) ? "var(--bad)" : undefined),
        named: nodes,
        overlay: (layer, scene) => paintCycle(layer, scene, ways),
        keys: [lineKey("waits for", "link knot")],
      }),
    },
  ).element;
}

/**
 * @param {Network} network
 * @param {Deadlock["cycle"]} cycle
 */
function cycleTable(network, cycle) {
  const name = (/** @type {number} */ node) => network.nodes[node].name;
  return table({
    title: `Its ${count(cycle.length, "buffer")}`,
    file: "cycle",
    rows: cycle,
    caption: "Each waits for the one below it, and the last for the first.",
    columns: [
      { title: "At", value: ({ buffer }) => name(buffer.node) },
      {
        title: "Fed by",
        value: ({ buffer }) =>
          buffer.way === undefined ? "any link" : senderName(network, buffer.way),
      },
      {
        title: "Holds a packet",
        value: ({ flow }) => `${name(flow.source)} → ${name(flow.destination)}`,
      },
    ],
  }).element;
}
