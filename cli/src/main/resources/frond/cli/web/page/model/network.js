// Questions about a network's nodes, links and ways.

import * as d3 from "d3";

/** @import {Network} from "../types.js" */

/** @param {number} way */
export function linkOf(way) {
  return way >> 1;
}

/**
 * @param {Network} network
 * @param {number} way
 */
export function tail(network, way) {
  const link = network.links[linkOf(way)];
  return way % 2 === 0 ? link.a : link.b;
}

/**
 * @param {Network} network
 * @param {number} way
 */
export function head(network, way) {
  return tail(network, way ^ 1);
}

/** @type {WeakMap<Network, {waysOut: number[][], ports: number[]}>} */
const wirings = new WeakMap();

/**
 * A node's ports count from 0 in the order of its links, as on the command line.
 *
 * @param {Network} network
 */
function wiringOf(network) {
  let wiring = wirings.get(network);
  if (!wiring) {
    const waysOut = network.nodes.map(() => /** @type {number[]} */ ([]));
    const ways = d3.range(2 * network.links.length);
    wiring = { waysOut, ports: ways.map((way) => waysOut[tail(network, way)].push(way) - 1) };
    wirings.set(network, wiring);
  }
  return wiring;
}

/**
 * By port.
 *
 * @param {Network} network
 * @param {number} node
 */
export function waysOut(network, node) {
  return wiringOf(network).waysOut[node];
}

/**
 * The port by which a way leaves.
 *
 * @param {Network} network
 * @param {number} way
 */
export function portOf(network, way) {
  return wiringOf(network).ports[way];
}

/**
 * What the network's file calls that port, if anything.
 *
 * @param {Network} network
 * @param {number} way
 */
export function portNameOf(network, way) {
  const link = network.links[linkOf(way)];
  return way % 2 === 0 ? link.portA : link.portB;
}

/**
 * Whether another link joins the same nodes.
 *
 * @param {Network} network
 * @param {number} way
 */
export function isParallel(network, way) {
  return waysOut(network, tail(network, way)).some(
    (other) => other !== way && head(network, other) === head(network, way),
  );
}

/**
 * The node that a way leaves, with the port where that tells it from a parallel one.
 *
 * @param {Network} network
 * @param {number} way
 */
export function senderName(network, way) {
  const { name } = network.nodes[tail(network, way)];
  return isParallel(network, way) ? `${name} (port ${portOf(network, way)})` : name;
}

/**
 * The ways that can send.
 *
 * @param {Network} network
 * @param {number[]} [failed] links
 */
export function openWays(network, failed = []) {
  return d3
    .range(2 * network.links.length)
    .filter((way) => !failed.includes(linkOf(way)) && !network.down.includes(linkOf(way)))
    .filter((way) => way % 2 === 0 || !network.links[linkOf(way)].oneWay);
}

/**
 * The nodes that a packet can get to from one, which hosts never pass on.
 *
 * @param {Network} network
 * @param {Set<number>} open ways
 * @param {number} start
 * @param {boolean} [backwards] gives those from which it can get there instead
 */
export function reached(network, open, start, backwards = false) {
  const nodes = new Set([start]);
  for (const node of nodes) {
    if (network.nodes[node].host && node !== start) continue;
    for (const way of waysOut(network, node)) {
      if (open.has(backwards ? way ^ 1 : way)) nodes.add(head(network, way));
    }
  }
  return nodes;
}

/**
 * The nodes that have no way from an origin; or, without one, no link to the largest part.
 *
 * @param {Network} network
 * @param {number[]} failed links
 * @param {number} [origin]
 */
export function cutOff(network, failed, origin) {
  const all = d3.range(network.nodes.length);
  const open = new Set(openWays(network, failed));
  if (origin !== undefined) return d3.difference(all, reached(network, open, origin));
  const links = network.links.filter((_, link) => open.has(2 * link));
  const parts = partsOf(neighbours({ ...network, links }));
  const largest = d3.mode(parts);
  return new Set(all.filter((node) => parts[node] !== largest));
}

/**
 * For each node, the first node of its connected part.
 *
 * @param {number[][]} lists of neighbours
 * @param {Iterable<number>} [order] in which nodes count as first
 */
export function partsOf(lists, order = lists.keys()) {
  const parts = lists.map(() => -1);
  for (const first of order) {
    const queue = parts[first] < 0 ? [first] : [];
    for (const node of queue) {
      parts[node] = first;
      for (const next of lists[node]) {
        if (parts[next] < 0) queue.push(next);
        parts[next] = first;
      }
    }
  }
  return parts;
}

/**
 * Where traffic starts and ends: the hosts, or all nodes if there are none.
 *
 * @param {Network} network
 */
export function endpoints(network) {
  const all = d3.range(network.nodes.length);
  return network.hostCount > 0 ? all.filter((node) => network.nodes[node].host) : all;
}

/**
 * Each node's neighbours, direction ignored.
 *
 * @param {Network} network
 */
export function neighbours(network) {
  const lists = network.nodes.map(() => /** @type {number[]} */ ([]));
  for (const { a, b } of network.links) {
    lists[a].push(b);
    lists[b].push(a);
  }
  return lists;
}

/**
 * The hops from the nearest of some nodes to each other, or -1.
 *
 * @param {number[][]} lists
 * @param {number[]} starts
 */
export function hopsFrom(lists, ...starts) {
  const hops = lists.map(() => -1);
  for (const start of starts) hops[start] = 0;
  const queue = [...starts];
  for (const node of queue) {
    for (const next of lists[node]) {
      if (hops[next] < 0) {
        hops[next] = hops[node] + 1;
        queue.push(next);
      }
    }
  }
  return hops;
}

/**
 * A name for a heading, where a bare number could be taken for a label.
 *
 * @param {Network} network
 * @param {number} node
 */
export function nodeTitle(network, node) {
  return network.nodes[node].name.replace(/^\d+$/, "node $&");
}

/**
 * Parallel links are told apart by their ports.
 *
 * @param {Network} network
 * @param {number} link
 */
export function linkName(network, link) {
  const { a, b, oneWay } = network.links[link];
  const ends = `${network.nodes[a].name} ${oneWay ? "→" : "–"} ${network.nodes[b].name}`;
  const ports = [2 * link, 2 * link + 1].map((way) => portOf(network, way));
  return isParallel(network, 2 * link) ? `${ends} (ports ${ports.join(" and ")})` : ends;
}
