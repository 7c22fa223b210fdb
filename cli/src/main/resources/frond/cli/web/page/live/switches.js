// The controller's real switches, hosts, rules and counters, read again every second.

import * as d3 from "d3";
import { heat } from "../map/heat.js";
import { networkMap } from "../map/map.js";
import { head } from "../model/network.js";
import { picksIn } from "../picks.js";
import { state } from "../state.js";
import { labelled, nodeSelect } from "../ui/controls.js";
import { box, notes, tiles } from "../ui/dom.js";
import { count, rounded, whole } from "../ui/format.js";
import { table } from "../ui/table.js";
import { qualified, toneOf, verdictTiles } from "../ui/verdict.js";
import { keyOf } from "./fabric.js";
import { NoAnswer } from "./jobs.js";
import { readAfter } from "./reading.js";

/** @import {View} from "../types.js" */
/** @import {Tile} from "../ui/dom.js" */
/** @import {Fabric, Host, Port, Rule} from "./fabric.js" */
/** @import {Reading} from "./reading.js" */

const BETWEEN_READS = 1000;
/** Discovery alone sends a few packets a second, which should look idle. */
const LEAST_TOP_RATE = 10;
const PICKED = "switches.device";

/** @type {View} */
export const switchesView = {
  id: "switches",
  title: "Switches",
  async render({ signal }) {
    /** @type {Reading} */
    let reading = { failed: {} };
    let wake = () => {};
    const top = box("stack");
    const drawing = switchMap(() => reading, pick);
    const tables = tablesOf(() => /** @type {Fabric} */ (reading.fabric));
    const side = box("stack", tables.ports.element, tables.hosts.element);
    const data = box(
      "stack",
      box("columns wide-left", drawing.element, side),
      tables.rules.element,
    );

    /** @param {string} device */
    function pick(device) {
      state.set({ [PICKED]: device });
      show();
      wake();
    }

    function show() {
      const { fabric, counters, rules, failed } = reading;
      const figures = tiles(headline(reading));
      figures.classList.toggle("old-after-first", Boolean(failed.fabric));
      top.replaceChildren(...qualified([{ warnings: troubleIn(reading) }, fabric ?? {}], figures));
      data.hidden = !fabric;
      if (!fabric) return;
      drawing.show(fabric);
      const { name = "a switch", device } = fabric.network.nodes[pickedIn(fabric)] ?? {};
      const ports = counters?.ports.filter((port) => port.device === device) ?? [];
      const list = rules && rules.device === device ? rules.list : undefined;
      const old = { hosts: failed.fabric, ports: failed.counters, rules: failed.rules };
      const marked = (/** @type {keyof old} */ part, /** @type {string} */ title) => {
        tables[part].element.classList.toggle("old", Boolean(old[part]));
        return old[part] ? `${title} (old data)` : title;
      };
      tables.hosts.show(fabric.hosts, marked("hosts", "Hosts"));
      tables.ports.show(ports, marked("ports", `Ports of ${name}`));
      const size = list ? whole(list.length) : "not read";
      tables.rules.show(list ?? [], marked("rules", `Rules of ${name}: ${size}`));
    }

    async function refresh() {
      const { fabric } = reading;
      reading = await readAfter(reading, fabric?.network.nodes[pickedIn(fabric)]?.device, signal);
      if (!signal.aborted) show();
    }

    async function follow() {
      while (!signal.aborted) {
        await new Promise((resolve) => setTimeout((wake = () => resolve(0)), BETWEEN_READS));
        if (!document.hidden) await refresh();
      }
    }

    await refresh();
    follow();
    return [top, data];
  },
};

/**
 * The first switch stands in for one that has not connected.
 *
 * @param {Fabric} fabric
 */
function pickedIn({ network }) {
  const device = state.get(PICKED);
  return Math.max(
    0,
    network.nodes.findIndex((node) => device && node.device === device),
  );
}

/** @param {Reading} reading */
function troubleIn({ fabric, failed }) {
  if (failed.fabric) {
    const cause =
      failed.fabric instanceof NoAnswer
        ? "The controller is not answering."
        : `The controller cannot be read: ${failed.fabric.message}.`;
    const age = fabric ? ` All below is old data, from ${fabric.time.toLocaleString()}.` : "";
    return [`${cause}${age} The page keeps trying.`];
  }
  return Object.entries(failed).map(
    ([part, error]) =>
      `The ${part} cannot be read: ${error instanceof NoAnswer ? "a switch is slow or not answering" : error.message}.`,
  );
}

/**
 * @param {() => Reading} reading
 * @param {(device: string) => void} onPick
 */
function switchMap(reading, onPick) {
  const element = box("stack");
  let shape = "";
  /** @type {(picked: number, title: string) => void} */
  let redraw = () => {};

  /** @param {Fabric} fabric */
  function layOut(fabric) {
    const { network } = fabric;
    const switches = d3.range(network.nodeCount - network.hostCount);
    if (switches.length === 0) {
      redraw = () => {};
      element.replaceChildren(
        ...notes(["No switch has connected yet. They appear here as they do."]),
      );
      return;
    }
    /** @param {number} node */
    function pick(node) {
      const { device } = network.nodes[node];
      if (device) onPick(device);
    }
    const list = nodeSelect(network, switches, 0, pick);
    const map = networkMap(
      { picks: picksIn(network, "switches.") },
      {
        network,
        title: "",
        file: "switches",
        caption: "Switches are round and hosts square. Pick a switch to see its ports and rules.",
        controls: box("controls", labelled("Switch", list)),
        onNode: pick,
        look() {
          const { rates } = reading();
          const shading = rates && heat(rates, Math.max(LEAST_TOP_RATE, ...rates), rounded);
          return { ...shading, picked: [pickedIn(fabric)] };
        },
      },
    );
    redraw = (picked, title) => {
      list.value = String(picked);
      map.redraw(title);
    };
    element.replaceChildren(map.element);
  }

  return {
    element,
    /** @param {Fabric} fabric */
    show(fabric) {
      const { rates, failed } = reading();
      if (shape !== (shape = JSON.stringify(fabric.network))) layOut(fabric);
      element.classList.toggle("old", Boolean(failed.fabric));
      const plain = failed.fabric ? "Links (old data)" : "Links, with no rates yet";
      redraw(pickedIn(fabric), rates ? "Packets a second on each link" : plain);
    },
  };
}

/**
 * @param {Reading} reading
 * @returns {Tile[]}
 */
function headline({ fabric, failed }) {
  const name = "Controller";
  /** @type {Tile} */
  const silent = {
    name,
    value: failed.fabric instanceof NoAnswer ? "Not answering" : "Cannot be read",
    detail: fabric && `since ${fabric.time.toLocaleTimeString()}`,
    tone: "bad",
  };
  if (!fabric) return [silent];
  const { status, network, verdict, warnings } = fabric;
  const { state: phase, scheme, entries } = status;
  const current = ["settled", "draining"].includes(phase);
  /** @type {Tile} */
  const answering = {
    name,
    value: phase[0].toUpperCase() + phase.slice(1),
    detail: `at ${fabric.time.toLocaleTimeString()}`,
    tone: phase === "settled" ? toneOf(true, warnings.length > 0) : undefined,
  };
  return [
    failed.fabric ? silent : answering,
    {
      name: "Network",
      value: count(network.nodeCount - network.hostCount, "switch", "switches"),
      detail: `${count(network.linkCount - network.hostCount, "link")}, ${count(network.hostCount, "host")}`,
    },
    {
      name: "Installed plan",
      value: scheme ?? "None yet",
      detail: scheme && count(entries, "entry", "entries"),
    },
    ...(verdict ? verdictTiles(verdict) : []).map((tile) => (current ? tile : outdated(tile))),
  ];
}

/**
 * A proof does not cover a network that has changed since, or rules that are not yet in place.
 *
 * @param {Tile} tile
 * @returns {Tile}
 */
function outdated(tile) {
  return tile.tone === "good"
    ? { ...tile, value: "Not known", detail: "until the plan is in force", tone: "warn" }
    : tile;
}

/** @param {() => Fabric} fabric */
function tablesOf(fabric) {
  /** @param {Port} port */
  function peer(port) {
    const { network, plugs } = fabric();
    const way = plugs.findIndex((plug) => plug && keyOf(plug) === keyOf(port));
    return way < 0 ? "" : network.nodes[head(network, way)].name;
  }
  const nameOf = (/** @type {string} */ device) =>
    fabric().network.nodes.find((node) => node.device === device)?.name;
  return {
    ports: table({
      title: "",
      file: "ports",
      columns: [
        { title: "Port", value: (/** @type {Port} */ port) => port.port },
        { title: "To", value: peer },
        { title: "Sent", value: (port) => port.packetsSent, format: whole },
        { title: "Received", value: (port) => port.packetsReceived, format: whole },
        { title: "Dropped", value: (port) => port.dropped, format: whole },
      ],
    }),
    hosts: table({
      title: "Hosts",
      file: "hosts",
      columns: [
        { title: "Addresses", value: (/** @type {Host} */ host) => host.ipAddresses.join(", ") },
        { title: "MAC", value: (host) => host.mac },
        { title: "Switch", value: (host) => nameOf(host.at.device) },
        { title: "Port", value: (host) => host.at.port },
      ],
    }),
    rules: table({
      title: "",
      file: "rules",
      columns: [
        { title: "Table", value: (/** @type {Rule} */ rule) => rule.table, format: whole },
        { title: "Priority", value: (rule) => rule.priority, format: String },
        { title: "Match", value: (rule) => rule.match },
        { title: "Actions", value: (rule) => rule.actions },
        { title: "Packets", value: (rule) => rule.packets, format: whole },
        { title: "Bytes", value: (rule) => rule.bytes, format: whole },
      ],
    }),
  };
}
