// The controller's real switches, hosts, rules and counters, read again every second.

import * as d3 from "d3";
import { heat } from "../map/heat.js";
import { networkMap } from "../map/map.js";
import { head } from "../model/network.js";
import { labelled, nodeSelect } from "../ui/controls.js";
import { box, notes, problem, tiles } from "../ui/dom.js";
import { count, rounded, whole } from "../ui/format.js";
import { table } from "../ui/table.js";
import { keyOf, readFabric, readRules } from "./fabric.js";

/** @import {Picks, View} from "../types.js" */
/** @import {Fabric, Host, Port, Rule} from "./fabric.js" */

const BETWEEN_READS = 1000;
/** Discovery alone sends a few packets a second, which should look idle. */
const LEAST_TOP_RATE = 10;

/** @type {View} */
export const switchesView = {
  id: "switches",
  title: "Switches",
  async render({ signal }) {
    const [top, trouble, drawing] = [box("stack"), box("stack"), box("stack")];
    /** @type {Picks} */
    const picks = {};
    let fabric = await readFabric(signal);
    let before = fabric;
    let device = "";
    let shape = "";
    let redraw = () => {};
    const tables = tablesOf(() => fabric);
    const picked = () => fabric.network.nodes.findIndex((node) => node.device === device);

    /** @param {number} node */
    function pick(node) {
      device = fabric.network.nodes[node].device ?? device;
      show().catch(complain);
    }

    function replaceMap() {
      const { network } = fabric;
      const switches = d3.range(network.nodeCount - network.hostCount);
      if (switches.length === 0) {
        redraw = () => {};
        drawing.replaceChildren(
          ...notes(["No switch has connected yet. They appear here as they do."]),
        );
        return;
      }
      const list = nodeSelect(network, switches, picked(), pick);
      const map = networkMap(
        { picks },
        {
          network,
          title: "Packets a second on each link",
          file: "switches",
          caption: "Switches are round and hosts square. Pick a switch to see its ports and rules.",
          controls: box("controls", labelled("Switch", list)),
          onNode: pick,
          look() {
            const rates = ratesOf(before, fabric);
            return {
              ...heat(rates, Math.max(LEAST_TOP_RATE, ...rates), rounded),
              picked: [picked()],
            };
          },
        },
      );
      redraw = () => {
        list.value = String(picked());
        map.redraw();
      };
      drawing.replaceChildren(map.element);
    }

    async function show() {
      const { network, hosts, ports } = fabric;
      if (picked() < 0) device = network.nodes[0]?.device ?? "";
      // The map is laid out anew only when the network has changed.
      if (shape !== (shape = JSON.stringify(network))) replaceMap();
      redraw();
      top.replaceChildren(headline(fabric), ...notes([fabric.status.problem]));
      const [asked, name] = [device, network.nodes[picked()]?.name ?? "a switch"];
      tables.hosts.show(hosts);
      tables.ports.show(
        ports.filter((port) => port.device === asked),
        `Ports of ${name}`,
      );
      const rules = asked ? await readRules(asked, signal) : [];
      if (asked === device) tables.rules.show(rules, `Rules of ${name} (${whole(rules.length)})`);
      trouble.replaceChildren();
    }

    /** @param {unknown} error */
    function complain(error) {
      trouble.replaceChildren(problem(error));
    }

    async function follow() {
      while (!signal.aborted) {
        await new Promise((resolve) => setTimeout(resolve, BETWEEN_READS));
        if (document.hidden) continue;
        try {
          [before, fabric] = [fabric, await readFabric(signal)];
          await show();
        } catch (error) {
          complain(error);
        }
      }
    }

    await show();
    follow();
    const side = box("stack", tables.ports.element, tables.hosts.element);
    return [trouble, top, box("columns wide-left", drawing, side), tables.rules.element];
  },
};

/**
 * Packets a second, by way.
 *
 * @param {Fabric} before
 * @param {Fabric} now
 */
function ratesOf(before, now) {
  const [old, fresh] = [before, now].map(
    ({ ports }) => new Map(ports.map((port) => [keyOf(port), port])),
  );
  return now.plugs.map((plug, way) => {
    // What a host sends is counted where it enters its switch.
    const key = keyOf(plug ?? /** @type {Port} */ (now.plugs[way ^ 1]));
    const counter = plug ? "packetsSent" : "packetsReceived";
    const gained = (fresh.get(key)?.[counter] ?? NaN) - (old.get(key)?.[counter] ?? NaN);
    return gained > 0 ? gained / (now.time - before.time) : 0;
  });
}

/** @param {Fabric} fabric */
function headline({ status, network }) {
  const { state, scheme, entries, classes, cutOffPairs } = status;
  return tiles([
    {
      name: "Controller",
      value: state[0].toUpperCase() + state.slice(1),
      tone: state === "settled" ? "good" : undefined,
    },
    { name: "Switches", value: whole(network.nodeCount - network.hostCount) },
    { name: "Links", value: whole(network.linkCount - network.hostCount) },
    { name: "Hosts", value: whole(network.hostCount) },
    {
      name: "Installed plan",
      value: scheme ?? "None yet",
      detail:
        scheme &&
        `${count(entries, "entry", "entries")}, ${count(classes, "class", "classes")}` +
          (cutOffPairs > 0 ? `; ${count(cutOffPairs, "pair")} with no way` : ""),
    },
  ]);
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
