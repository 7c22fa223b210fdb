// The dependency cycle, and the replay in which it closes.

import { networkMap } from "../map/map.js";
import { tail } from "../model/network.js";
import { paintCycle, waysOf } from "../replay/packets.js";
import { replayFigure } from "../replay/replay.js";
import { box, notes, tiles } from "../ui/dom.js";
import { count } from "../ui/format.js";
import { lineKey } from "../ui/legend.js";
import { table } from "../ui/table.js";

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
    if (cycle.length === 0) {
      const detail = `with one class of ${plan.buffers} buffers`;
      const name = `Deadlock under ${plan.routing.scheme}`;
      return [tiles([{ name, value: "Impossible", detail, tone: "good" }])];
    }
    return [
      ...(replay ? [replayFigure(network, replay, signal)] : []),
      box("columns wide-left", cycleMap(context, network, cycle), cycleTable(network, cycle)),
    ];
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
    { ...context, picks: {} },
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
          buffer.way === undefined ? "any link" : name(tail(network, buffer.way)),
      },
      {
        title: "Holds a packet",
        value: ({ flow }) => `${name(flow.source)} → ${name(flow.destination)}`,
      },
    ],
  }).element;
}
