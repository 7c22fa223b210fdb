// Reads the real network from the controller's REST API.

import * as d3 from "d3";
import { getJson } from "./jobs.js";

/** @import {Network, NetworkNode, Verdict} from "../types.js" */

/**
 * @typedef {{device: string, port: string}} Plug
 * @typedef {Plug & {packetsSent: number, packetsReceived: number, dropped: number}} Port
 * @typedef {{mac: string, ipAddresses: string[], at: Plug}} Host
 *
 * @typedef {object} Fabric
 * @property {Date} time when it was read
 * @property {Record<string, any>} status
 * @property {Network} network switches first, then hosts
 * @property {(Plug | undefined)[]} plugs by way: where it leaves a switch
 * @property {Host[]} hosts
 * @property {Verdict} [verdict] on the installed plan
 * @property {string[]} warnings
 *
 * @typedef {{seconds: number, ports: Port[]}} Counters with the time at which they were read
 */

/**
 * The ids by which ONOS matches no tag, and any tag.
 *
 * @type {Record<number, string>}
 */
const VLAN_WORDS = { [-1]: "untagged", 4096: "tagged" };

const MOST_SECONDS_TO_ANSWER = 4;

/**
 * @param {string} path
 * @param {AbortSignal} signal
 */
function read(path, signal) {
  return getJson(path, MOST_SECONDS_TO_ANSWER, signal);
}

/**
 * What the controller knows without asking a switch.
 *
 * @param {AbortSignal} signal
 * @returns {Promise<Fabric>}
 */
export async function readFabric(signal) {
  const parts = ["frond/status", "devices", "links", "hosts"];
  const [known, status, { devices }, { links }, listed] = await Promise.all([
    read("api/switches", signal),
    ...parts.map((part) => read(`onos/v1/${part}`, signal)),
  ]);
  /** @type {string[]} */
  const ids = d3.sort(devices.map((/** @type {any} */ device) => device.id));
  const hosts = d3
    .sort(/** @type {any[]} */ (listed.hosts), (host) => host.mac)
    .map(({ mac, ipAddresses, locations: [{ elementId, port }] }) => ({
      mac,
      ipAddresses,
      at: { device: elementId, port },
    }))
    .filter((host) => ids.includes(host.at.device));
  const cables = cablesOf(links).filter((ends) => ends.every((end) => ids.includes(end.device)));
  /** @type {NetworkNode[]} */
  const nodes = [
    ...ids.map((device) => ({
      name: device.replace(/^of:0*(?=.)/, "of:"),
      ...known.nodes[device],
      device,
    })),
    ...hosts.map((host) => ({ name: host.ipAddresses[0] ?? host.mac, host: true })),
  ];
  const nodeOf = (/** @type {Plug} */ plug) => ids.indexOf(plug.device);
  const all = [
    ...cables.map(([from, to]) => ({ a: nodeOf(from), b: nodeOf(to) })),
    ...hosts.map((host, at) => ({ a: nodeOf(host.at), b: ids.length + at })),
  ];
  return {
    time: new Date(),
    status,
    verdict: known.verdict,
    warnings: [...(status.problem ? [status.problem] : []), ...known.warnings],
    hosts,
    plugs: [...cables.flat(), ...hosts.flatMap((host) => [host.at, undefined])],
    network: {
      name: "switches",
      nodeCount: nodes.length,
      hostCount: hosts.length,
      linkCount: all.length,
      geographic: known.geographic,
      nodes,
      links: all,
      down: [],
      notes: [],
    },
  };
}

/**
 * @param {AbortSignal} signal
 * @returns {Promise<Counters>}
 */
export async function readCounters(signal) {
  const { statistics } = await read("onos/v1/statistics/ports", signal);
  return { seconds: performance.now() / 1000, ports: statistics.flatMap(portsOf) };
}

/**
 * The API lists each direction of a link by itself.
 *
 * @param {{src: Plug, dst: Plug}[]} links
 */
function cablesOf(links) {
  const cables = links.map(({ src, dst }) => d3.sort([src, dst], keyOf));
  const byEnds = new Map(cables.map((ends) => [ends.map(keyOf).join(), ends]));
  return d3.sort(byEnds, ([key]) => key).map(([, ends]) => ends);
}

/**
 * @param {{device: string, ports: any[]}} statistics
 * @returns {Port[]}
 */
function portsOf({ device, ports }) {
  return d3
    .sort(ports, (port) => port.port)
    .map((port) => ({
      ...port,
      device,
      port: String(port.port),
      dropped: port.packetsRxDropped + port.packetsTxDropped,
    }));
}

/** @param {Plug} plug */
export function keyOf({ device, port }) {
  return `${device}/${port}`;
}

/**
 * @typedef {{table: number, priority: number, match: string, actions: string, packets: number,
 *   bytes: number}} Rule
 */

/**
 * A switch's rules, in the order in which it tries them.
 *
 * @param {string} device
 * @param {AbortSignal} signal
 * @returns {Promise<Rule[]>}
 */
export async function readRules(device, signal) {
  const { flows } = await read(`onos/v1/flows/${encodeURIComponent(device)}`, signal);
  const rules = /** @type {any[]} */ (flows).map(
    ({ tableId, priority, selector, treatment, packets, bytes }) => ({
      table: tableId,
      priority,
      match: selector.criteria.map(inWords).join(", ") || "any",
      actions: [...treatment.instructions, ...treatment.deferred].map(inWords).join(", "),
      packets,
      bytes,
    }),
  );
  return d3.sort(
    rules,
    (rule) => rule.table,
    (rule) => -rule.priority,
    (rule) => rule.match,
  );
}

/**
 * A criterion or an instruction, such as "output 2".
 *
 * @param {Record<string, any>} part
 */
function inWords({ type, subtype, ...values }) {
  if (type === "VLAN_VID" && values.vlanId in VLAN_WORDS) return VLAN_WORDS[values.vlanId];
  const name = (subtype ?? type).replace("_MASKED", "").replace("NOACTION", "drop").toLowerCase();
  const shown = Object.values(values).filter((value, at) => at === 0 || value !== -1);
  return `${name} ${shown.join("/")}`.trim();
}
