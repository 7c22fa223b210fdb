// Follows all the traffic for one destination through the tables.

import * as d3 from "d3";

/** @import {Forwarder, Hop, Packet} from "./forwarder.js" */

/**
 * The packets that are alike in all that the tables can see.
 *
 * @typedef {object} State
 * @property {Packet} packet
 * @property {Hop[]} hops
 * @property {State[]} next by hop
 * @property {number} rank lower than that of each state before it, except round a loop
 * @property {number} amount of the traffic that comes here
 */

/**
 * @param {Forwarder} forwarder
 * @param {number} destination
 * @param {{source: number, amount: number}[]} senders
 * @param {(packet: Packet) => string | number} keyOf packets with one key are followed together
 * @returns {State[]} by rank, so that the last is a sender's; traffic goes round a loop only once
 */
export function follow(forwarder, destination, senders, keyOf) {
  /** @type {Map<string | number, State>} */
  const known = new Map();
  /** @type {State[]} */
  const states = [];
  /** @type {State[]} Paths can be too long for recursion. */
  const stack = [];
  /** @param {Packet} packet */
  function stateOf(packet) {
    const key = keyOf(packet);
    let state = known.get(key);
    if (!state) {
      state = { packet, hops: forwarder.ask(packet, destination), next: [], rank: -1, amount: 0 };
      known.set(key, state);
      stack.push(state);
    }
    return state;
  }

  for (const { source, amount } of senders) {
    stateOf(forwarder.newPacket(source, destination)).amount += amount;
    for (let top; (top = stack.at(-1));) {
      if (top.next.length < top.hops.length) {
        top.next.push(stateOf(top.hops[top.next.length]));
      } else {
        top.rank = states.push(top) - 1;
        stack.pop();
      }
    }
  }
  for (const { hops, next, rank, amount } of d3.reverse(states)) {
    next.forEach((later, at) => (later.amount += later.rank < rank ? amount * hops[at].share : 0));
  }
  return states;
}
