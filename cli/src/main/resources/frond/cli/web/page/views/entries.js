// One node's entries, backups and changes of lane, in words.

import * as d3 from "d3";
import { SOURCE } from "../model/forwarder.js";
import { head, isParallel, portNameOf, portOf, tail } from "../model/network.js";
import { backupRunsOf, runsOf, span } from "../model/tables.js";
import { OTHER_COLOUR, SERIES, seriesColour } from "../ui/colours.js";
import { shareOf, whole } from "../ui/format.js";
import { table } from "../ui/table.js";

/** @import {Network, Tables} from "../types.js" */

/**
 * @typedef {object} Words
 * @property {string} via the neighbours, with their shares where those differ
 * @property {string} colour
 * @property {boolean} backup
 * @property {number[]} nodes those that it answers for
 * @typedef {import("../model/tables.js").Run & Words} Entry
 */

const MOST_LETTERS = 80;

/**
 * A node's entries and then its backups, with a name and a colour for each link or set of links.
 *
 * @param {Network} network
 * @param {Tables} tables
 * @param {number} node
 * @param {Set<number>} asked the destinations that packets here can have; an interval may span
 *   any other label
 * @returns {Entry[]}
 */
export function entriesAt(network, tables, node, asked) {
  const [main, backups] = [runsOf(tables, node), backupRunsOf(tables, node)];
  const byLabel = d3.sort(network.nodes.keys(), (other) => tables.labels[other]);
  const entries = [...main, ...backups].map((run, at) => ({
    ...run,
    via: neighboursBy(network, run.choices),
    backup: at >= main.length,
    nodes: d3
      .range(run.from, run.from + span(run, byLabel.length))
      .map((label) => byLabel[label % byLabel.length])
      .filter((other) => asked.has(other)),
  }));
  // No colour may stand for two things, so the hops with the fewest destinations do without.
  const served = d3.rollup(
    entries,
    (alike) => d3.sum(alike, (entry) => (entry.backup ? 0 : entry.nodes.length)),
    (entry) => entry.hop,
  );
  const busiest = d3.sort(served.keys(), (hop) => -(served.get(hop) ?? 0)).slice(0, SERIES);
  const hops = d3.sort(busiest, (hop) => hop < 0, Math.abs);
  return entries.map((entry) => ({
    ...entry,
    colour: hops.includes(entry.hop) ? seriesColour(hops.indexOf(entry.hop)) : OTHER_COLOUR,
  }));
}

/**
 * Of parallel links, it says which one is taken, or how many.
 *
 * @param {Network} network
 * @param {import("../model/tables.js").Choice[]} choices
 */
function neighboursBy(network, choices) {
  const even = choices.every(({ share }) => share === choices[0].share);
  const groups = d3.groups(choices, ({ way }) => (even ? head(network, way) : way));
  const names = groups.map(([, alike]) => {
    const [{ way, share }] = alike;
    const port = alike.length > 1 ? `${alike.length} links` : `port ${portOf(network, way)}`;
    const details = [
      ...(isParallel(network, way) ? [port] : []),
      ...(even ? [] : [shareOf(share)]),
    ];
    return (
      network.nodes[head(network, way)].name +
      (details.length > 0 ? ` (${details.join(", ")})` : "")
    );
  });
  return names.join(", ");
}

/** @param {Network} network */
export function entryTable(network) {
  /** @type {import("../ui/table.js").Column<Entry>} */
  const ownNames = {
    title: "Port in the file",
    value: ({ choices }) => choices.map(({ way }) => portNameOf(network, way) ?? "–").join(", "),
  };
  /** @type {import("../ui/table.js").Column<Entry>[]} */
  const columns = [
    {
      title: "To",
      value: (entry) => entry.via,
      colour: (entry) => entry.colour,
      most: MOST_LETTERS,
    },
    {
      title: "Labels",
      value: ({ from, to, entries }) =>
        `[${from},\u00a0${to})${entries > 1 ? ` as ${whole(entries)} entries` : ""}`,
    },
    {
      title: "Port",
      value: ({ choices }) => choices.map(({ way }) => portOf(network, way)).join(", "),
    },
    ...(network.links.some((link) => link.portA ?? link.portB) ? [ownNames] : []),
    {
      title: "Kind",
      value: ({ backup, choices }) =>
        backup ? "backup" : choices.length > 1 ? "port\u00a0set" : "route",
    },
    {
      title: "Nodes",
      value: (entry) => entry.nodes.map((node) => network.nodes[node].name).join("; "),
      most: MOST_LETTERS,
    },
  ];
  const caption = "Ports count from 0, as in frond route and frond trace.";
  return table({ title: "", file: "entries", caption, columns });
}

/** @typedef {{wayIn: number, wayOut: number, lane: number, next: number}} Turn */

/**
 * The turns at a node on which a packet changes its lane.
 *
 * @param {Network} network
 * @param {Tables} tables
 * @param {number} node
 * @returns {Turn[]}
 */
export function turnsAt(network, { lanes }, node) {
  const flat = lanes?.turns ?? [];
  return d3
    .range(0, flat.length, 4)
    .filter((at) => tail(network, flat[at + 1]) === node)
    .map((at) => ({
      wayIn: flat[at],
      wayOut: flat[at + 1],
      lane: flat[at + 2],
      next: flat[at + 3],
    }));
}

/** @param {Network} network */
export function turnTable(network) {
  /** @param {number} way */
  const port = (way) => `${network.nodes[head(network, way)].name} (port ${portOf(network, way)})`;
  /** @type {import("../ui/table.js").Column<Turn>[]} */
  const columns = [
    {
      title: "From",
      value: ({ wayIn }) => (wayIn >= 0 ? port(wayIn ^ 1) : wayIn === SOURCE ? "here" : "anywhere"),
    },
    { title: "To", value: ({ wayOut }) => port(wayOut) },
    { title: "Lane", value: (turn) => turn.lane, format: String },
    { title: "Becomes", value: (turn) => turn.next, format: String },
  ];
  const caption = "On every other turn a packet keeps its lane, which is its class of buffers.";
  return table({ title: "", file: "turns", caption, columns });
}
