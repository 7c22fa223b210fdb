// What all pairs' traffic does while links are down and the tables stay as they are.

import * as d3 from "d3";
import { follow } from "./flow.js";
import { endpoints, reached } from "./network.js";

/** @import {Load, Network} from "../types.js" */
/** @import {Forwarder} from "./forwarder.js" */

/** Endpoints times nodes and ways: what a browser follows in a few seconds. */
const MOST_STEPS = 8_000_000;

/**
 * @param {Network} network
 * @param {Load} load
 */
export function canFollowAll(network, { demands }) {
  const steps = endpoints(network).length * (network.nodes.length + 2 * network.links.length);
  return steps <= MOST_STEPS && demands?.length !== 0;
}

/**
 * Adds up the paths of `frond trace --all --every-path`, which leaves out pairs that are cut off.
 *
 * @param {Forwarder} forwarder
 * @param {Load} load
 */
export function followAll(forwarder, { demands }) {
  const { network, open } = forwarder;
  const ends = endpoints(network);
  const asked = demands && d3.group(demands, (demand) => demand.destination);
  const everyone = ends.map((source) => ({ source, amount: 1 }));
  const load = new Array(2 * network.links.length).fill(0);
  const totals = { offered: 0, cutOff: 0, lost: 0, diverted: 0 };
  for (const destination of ends) {
    const all = (asked ? (asked.get(destination) ?? []) : everyone).filter(
      ({ source }) => source !== destination,
    );
    const joined = reached(network, open, destination, true);
    for (const { source, amount } of all)
      totals[joined.has(source) ? "offered" : "cutOff"] += amount;
    const senders = all.filter(({ source }) => joined.has(source));
    const states = follow(forwarder, destination, senders, (packet) =>
      forwarder.steersByPast(packet) || (network.nodes[packet.node].host && packet.way >= 0)
        ? `${packet.node} ${packet.way} ${packet.tag}`
        : packet.node,
    );
    for (const { packet, hops, next, rank, amount } of states) {
      hops.forEach(({ way, share }, at) => {
        load[way] += amount * share;
        if (next[at].rank >= rank) totals.lost += amount * share; // round a loop
      });
      if (packet.node !== destination && hops.length === 0) totals.lost += amount;
      if (packet.node === destination && packet.diverted) totals.diverted += amount;
    }
  }
  return { load: /** @type {number[]} */ (load), ...totals };
}
