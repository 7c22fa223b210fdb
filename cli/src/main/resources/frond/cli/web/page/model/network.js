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
 * The hops from one node to each other, or -1.
 *
 * @param {number[][]} lists
 * @param {number} start
 */
export function hopsFrom(lists, start) {
  const hops = lists.map(() => -1);
  hops[start] = 0;
  const queue = [start];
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
 * @param {Network} network
 * @param {number} link
 */
export function linkName(network, link) {
  const { a, b, oneWay } = network.links[link];
  return `${network.nodes[a].name} ${oneWay ? "→" : "–"} ${network.nodes[b].name}`;
}
