// The network with its labels, tree and fronds, beside one node's table.

import * as d3 from "d3";
import { networkMap } from "../map/map.js";
import { crossKey } from "../map/paint.js";
import { Forwarder } from "../model/forwarder.js";
import { cutOff, endpoints, neighbours, nodeTitle } from "../model/network.js";
import { Paths } from "../model/paths.js";
import { labelled, nodeSelect } from "../ui/controls.js";
import { box, notes, tiles } from "../ui/dom.js";
import { figure } from "../ui/figure.js";
import { count, stretch, whole } from "../ui/format.js";
import { lineKey } from "../ui/legend.js";
import { verdictTiles } from "../ui/verdict.js";
import { drawCircle } from "./circle.js";
import { entriesAt, entryTable, turnsAt, turnTable } from "./entries.js";
import { shownRouting } from "./shared.js";

/** @import {Entry} from "./entries.js" */
/** @import {Network, Plan, Routing, Tables, View} from "../types.js" */

/** @type {View} */
export const networkView = {
  id: "network",
  title: "Network",
  async render(context) {
    const [network, plan] = [await context.get("network"), await context.get("plan")];
    const routing = await shownRouting(context, update);
    const failed = context.live?.choice?.failed.length ?? 0;
    const top = box("stack", headline(network, plan, routing.current(), failed));
    if (!routing.current().tables) {
      return [top, ...notes([network.leftOut ?? routing.current().leftOut])];
    }

    const { picks } = context;
    picks.node ??= d3.maxIndex(neighbours(network), (list) => list.length);
    const tables = () => /** @type {Tables} */ (routing.current().tables);
    const node = () => picks.node ?? 0;
    /** @type {Entry[]} */
    let entries = [];
    /** @type {{cut: Set<number>, lost: Set<number>}} */
    let reach;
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
        "The numbers in nodes are their labels; zoom in where they do not fit. Pick a node: each destination takes the colour of the port or port set by which " +
        "it is reached. The schemes tree and ils also show their tree and its fronds.",
      controls: box("controls", ...routing.controls, labelled("Node", nodes)),
      onNode: pick,
      look: () => look(tables(), node(), entries, reach.lost),
    });
    const circle = figure({
      title: "",
      file: "table",
      caption:
        "Each arc is an entry: the labels that it spans go to one neighbour, or are shared among a set of ports.",
      draw: (svg, width) => drawCircle(svg, width, network, tables(), node(), entries, reach.cut),
    });
    const [list, turnList] = [entryTable(network), turnTable(network)];

    function update() {
      const name = nodeTitle(network, node());
      const { asked, cut, lost } = reachOf(
        network,
        routing.current(),
        context.live?.choice?.failed ?? [],
        node(),
      );
      [entries, reach] = [entriesAt(network, tables(), node(), asked), { cut, lost }];
      const turns = turnsAt(network, tables(), node());
      nodes.value = String(node());
      top.replaceChildren(headline(network, plan, routing.current(), failed));
      map.redraw(`Labels under ${routing.current().scheme}`);
      circle.redraw(`The table of ${name}`);
      list.show(entries, `Entries of ${name}`);
      turnList.show(turns, `Changes of lane at ${name}`);
      turnList.element.hidden = turns.length === 0;
    }

    update();
    const figures = box("columns wide-left", map.element, circle.element);
    return [top, figures, list.element, turnList.element];
  },
};

/**
 * The destinations that a node has a way to, and those of them that its packets can fail to reach.
 *
 * @param {Network} network
 * @param {Routing} routing
 * @param {number[]} failed links
 * @param {number} node
 */
function reachOf(network, { tables, verdict }, failed, node) {
  const cut = cutOff(network, failed, node);
  const asked = d3.difference(endpoints(network), cut, [node]);
  // Only another tool's tables can lose packets, and then the verifier has said so.
  const forwarder = tables && verdict?.undelivered && new Forwarder(network, tables, failed);
  const lost = [...asked].filter(
    (to) => forwarder && new Paths(forwarder, node, to).outcome !== "delivered",
  );
  return { asked, cut, lost: new Set(lost) };
}

/**
 * @param {Tables} tables
 * @param {number} picked
 * @param {Entry[]} entries
 * @param {Set<number>} lost
 * @returns {import("../map/map.js").Look}
 */
function look({ labels, rules }, picked, entries, lost) {
  const main = entries.filter((entry) => !entry.backup);
  const colours = new Map(main.flatMap(({ nodes, colour }) => nodes.map((node) => [node, colour])));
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
    origin: picked,
    colour: (node) => colours.get(node),
    crossed: (node) => lost.has(node),
    keys: [
      ...["tree", "frond", "unused"]
        .filter((kind) => kinds.has(kind))
        .map((kind) => lineKey(kind, `link ${kind}`)),
      ...(lost.size > 0
        ? [crossKey(`the tables lose packets for ${count(lost.size, "node")}`)]
        : []),
    ],
  };
}

/**
 * @param {Network} network
 * @param {Plan} plan
 * @param {Routing} routing
 * @param {number} failed links
 */
function headline(network, plan, routing, failed) {
  const hosts = network.hostCount > 0 ? `, ${count(network.hostCount, "host")}` : "";
  return tiles([
    {
      name: "Network",
      value: count(network.nodeCount, "node"),
      detail:
        count(network.linkCount - failed, "link") +
        (failed > 0 ? ` up, ${whole(failed)} failed` : "") +
        hosts,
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
