// The network with its labels, tree and fronds, beside one node's table.

import * as d3 from "d3";
import { networkMap } from "../map/map.js";
import { head, neighbours, nodeTitle } from "../model/network.js";
import { lookUp, runsOf, span } from "../model/tables.js";
import { seriesColour } from "../ui/colours.js";
import { labelled, nodeSelect } from "../ui/controls.js";
import { box, notes, tiles } from "../ui/dom.js";
import { figure } from "../ui/figure.js";
import { count, shareOf, stretch, whole } from "../ui/format.js";
import { lineKey } from "../ui/legend.js";
import { table } from "../ui/table.js";
import { verdictTiles } from "../ui/verdict.js";
import { drawCircle } from "./circle.js";
import { shownRouting } from "./shared.js";

/** @import {Network, Plan, Routing, Tables, View} from "../types.js" */

/** @type {View} */
export const networkView = {
  id: "network",
  title: "Network",
  async render(context) {
    const [network, plan] = [await context.get("network"), await context.get("plan")];
    const routing = await shownRouting(context, update);
    const top = box("stack", headline(network, plan, routing.current()));
    if (!routing.current().tables) {
      return [top, ...notes([network.leftOut ?? routing.current().leftOut])];
    }

    const { picks } = context;
    picks.node ??= d3.maxIndex(neighbours(network), (list) => list.length);
    const tables = () => /** @type {Tables} */ (routing.current().tables);
    const node = () => picks.node ?? 0;
    const entries = () => entriesAt(network, tables(), node());
    const pick = (/** @type {number} */ picked) => {
      picks.node = picked;
      update();
    };
    const nodes = nodeSelect(network, d3.range(network.nodes.length), node(), pick);
    const map = networkMap(context, {
      network,
      title: "",
      file: "network",
      caption:
        "The numbers in nodes are their labels; zoom in where they do not fit. Pick a node: every other takes the colour of the link or group by which " +
        "it is reached. The schemes tree and ils also show their tree and its fronds.",
      controls: box("controls", ...routing.controls, labelled("Node", nodes)),
      onNode: pick,
      look: () => look(tables(), node(), entries()),
    });
    const circle = figure({
      title: "",
      file: "table",
      caption:
        "Each arc is an entry: the labels that it spans go to one neighbour, or are shared among a group.",
      draw: (svg, width) => drawCircle(svg, width, network, tables(), node(), entries()),
    });
    const list = entryTable(network, tables);

    function update() {
      const name = nodeTitle(network, node());
      nodes.value = String(node());
      top.replaceChildren(headline(network, plan, routing.current()));
      map.redraw(`Labels under ${routing.current().scheme}`);
      circle.redraw(`The table of ${name}`);
      list.show(entries(), `Entries of ${name}`);
    }

    update();
    const figures = box("columns wide-left", map.element, circle.element);
    return [top, figures, list.element];
  },
};

/** @typedef {import("../model/tables.js").Run & {via: string, colour: string}} Entry */

/**
 * A node's entries, with a name and a colour for each link or group of links.
 *
 * @param {Network} network
 * @param {Tables} tables
 * @param {number} node
 * @returns {Entry[]}
 */
function entriesAt(network, tables, node) {
  const runs = runsOf(tables, node);
  const ways = d3.sort(new Set(runs.flatMap((run) => run.choices.map((choice) => choice.way))));
  const hops = d3.sort(new Set(runs.map((run) => run.hop)), (hop) => hop < 0, Math.abs);
  /** @param {number} way */
  function nameOf(way) {
    const next = head(network, way);
    const parallel = ways.filter((other) => head(network, other) === next);
    const which = parallel.length > 1 ? ` (link ${parallel.indexOf(way) + 1})` : "";
    return network.nodes[next].name + which;
  }
  return runs.map((run) => {
    const even = run.choices.every(({ share }) => share === run.choices[0].share);
    const names = run.choices.map(
      ({ way, share }) => nameOf(way) + (even ? "" : ` (${shareOf(share)})`),
    );
    return { ...run, via: names.join(", "), colour: seriesColour(hops.indexOf(run.hop)) };
  });
}

/**
 * @param {Tables} tables
 * @param {number} picked
 * @param {Entry[]} entries
 * @returns {import("../map/map.js").Look}
 */
function look({ labels, rules }, picked, entries) {
  /** @param {number} link */
  const linkClass = (link) => {
    const letters = rules.slice(2 * link, 2 * link + 2);
    if (letters === "") return "";
    return letters.includes("b") ? "tree" : letters.includes("a") ? "frond" : "unused";
  };
  /** @type {Set<string>} */
  const kinds = new Set(d3.range(rules.length / 2).map(linkClass));
  return {
    linkClass,
    picked: [picked],
    badge: (node) => labels[node],
    colour: (node) =>
      node === picked ? undefined : lookUp(entries, labels[node], labels.length)?.colour,
    keys: ["tree", "frond", "unused"]
      .filter((kind) => kinds.has(kind))
      .map((kind) => lineKey(kind, `link ${kind}`)),
  };
}

/**
 * @param {Network} network
 * @param {() => Tables} tables
 */
function entryTable(network, tables) {
  /** @param {Entry} entry */
  function destinations(entry) {
    const { labels } = tables();
    return d3
      .range(span(entry, labels.length))
      .map((step) => network.nodes[labels.indexOf((entry.from + step) % labels.length)].name)
      .join("; ");
  }
  /** @type {import("../ui/table.js").Column<Entry>[]} */
  const columns = [
    { title: "To", value: (entry) => entry.via, colour: (entry) => entry.colour },
    {
      title: "Labels",
      value: ({ from, to, entries }) =>
        `[${from},\u00a0${to})${entries > 1 ? ` as ${whole(entries)} entries` : ""}`,
    },

    { title: "Nodes", value: destinations, most: 120 },
  ];
  return table({ title: "", file: "entries", columns });
}

/**
 * @param {Network} network
 * @param {Plan} plan
 * @param {Routing} routing
 */
function headline(network, plan, routing) {
  const hosts = network.hostCount > 0 ? `, ${count(network.hostCount, "host")}` : "";
  return tiles([
    {
      name: "Network",
      value: count(network.nodeCount, "node"),
      detail: count(network.linkCount, "link") + hosts,
    },
    {
      name: `Tables (${routing.scheme})`,
      value: count(routing.entries, "entry", "entries"),
      detail:
        `at most ${whole(routing.maxEntries)} in one node` +
        (routing.groups > 0 ? `; ${count(routing.groups, "group")}` : ""),
    },
    {
      name: `Mean stretch (${plan.metric})`,
      value: stretch(routing.meanStretch),
      detail: `at most ${stretch(routing.maxStretch)}${routing.sampled ? ", in a sample" : ""}`,
    },
    ...verdictTiles(routing.verdict),
  ]);
}
