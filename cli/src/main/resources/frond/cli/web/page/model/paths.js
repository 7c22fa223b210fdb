// One pair's paths, as `frond trace` finds them.

import * as d3 from "d3";
import { follow } from "./flow.js";
import { SOURCE } from "./forwarder.js";

/** @import {State} from "./flow.js" */
/** @import {Forwarder, Hop} from "./forwarder.js" */

/**
 * @typedef {"delivered" | "lost" | "wrong host" | "loop"} Outcome
 *
 * @typedef {object} Path
 * @property {Hop[]} hops the first is the packet at its source; a loop ends where a node repeats
 * @property {number} share
 * @property {Outcome} outcome
 *
 * @typedef {object} Fate what follows a state
 * @property {Outcome} outcome the worst
 * @property {number} logShare of the likeliest path to that outcome
 * @property {number} [choice] the first of that path
 * @property {number} arriving the share that is delivered
 * @property {number} paths
 */

/** @type {Outcome[]} From best to worst. */
const OUTCOMES = ["delivered", "lost", "wrong host", "loop"];
/** Shares whose logarithms differ by less are equal, and then the first port wins. */
const ROUNDING = 1e-9;
/** @type {Fate} */
const COMES_BACK = { outcome: "loop", logShare: 0, arriving: 0, paths: 1 };
/** As many as `frond trace --every-path` lists by default. */
export const MOST_PATHS = 10_000;

export class Paths {
  /** @type {Fate[]} by rank */
  #fates = [];
  #states;
  #start;
  #network;

  /**
   * @param {Forwarder} forwarder
   * @param {number} source
   * @param {number} destination
   */
  constructor(forwarder, source, destination) {
    this.#network = forwarder.network;
    this.destination = destination;
    const senders = [{ source, amount: 1 }];
    this.#states = follow(forwarder, destination, senders, ({ way, tag }) => `${way} ${tag}`);
    this.#start = this.#states[this.#states.length - 1];
    this.start = { ...this.#start.packet, share: 1 };
    for (const state of this.#states) this.#fates.push(this.#fateOf(state));
    const { outcome, arriving, paths } = this.#fates[this.#start.rank];
    /** The worst of any path. */
    this.outcome = outcome;
    /** The share that is delivered. This and the count are too low where packets can loop. */
    this.arriving = arriving;
    this.count = paths;
  }

  /**
   * @param {State} state
   * @returns {Fate}
   */
  #fateOf({ packet, hops, next }) {
    if (hops.length === 0) {
      const arrived = packet.node === this.destination;
      const strayed = this.#network.nodes[packet.node].host && packet.way !== SOURCE;
      const outcome = arrived ? "delivered" : strayed ? "wrong host" : "lost";
      return { outcome, logShare: 0, arriving: arrived ? 1 : 0, paths: 1 };
    }
    const onward = next.map(({ rank }, choice) => {
      const later = this.#fates[rank] ?? COMES_BACK;
      return { ...later, choice, logShare: later.logShare + Math.log(hops[choice].share) };
    });
    const worst = onward.reduce((best, other) => {
      const order = OUTCOMES.indexOf(other.outcome) - OUTCOMES.indexOf(best.outcome);
      return order > 0 || (order === 0 && other.logShare > best.logShare + ROUNDING) ? other : best;
    });
    const arriving = d3.sum(onward, (fate, choice) => fate.arriving * hops[choice].share);
    return { ...worst, arriving, paths: d3.sum(onward, (fate) => fate.paths) };
  }

  /** The path with the largest share; but if some path fails, one with the worst outcome. */
  likeliest() {
    const hops = [this.start];
    const passed = new Set();
    for (let state = this.#start; !passed.has(state);) {
      passed.add(state);
      const { choice } = this.#fates[state.rank];
      if (choice === undefined) break;
      hops.push(state.hops[choice]);
      state = state.next[choice];
    }
    return pathOf(hops, this.outcome);
  }

  /** All paths, the largest share first; or nothing, if there are more than MOST_PATHS. */
  every() {
    if (this.count > MOST_PATHS) return undefined;
    /** @type {Path[]} */
    const paths = [];
    const stack = [{ state: this.#start, hop: this.start, tried: 0 }];
    const onPath = new Set([this.#start]);
    const soFar = () => stack.map((frame) => frame.hop);
    for (let top; (top = stack.at(-1));) {
      if (paths.length > MOST_PATHS) return undefined;
      const { hops, next, rank } = top.state;
      if (hops.length === 0) paths.push(pathOf(soFar(), this.#fates[rank].outcome));
      const [hop, state] = [hops[top.tried], next[top.tried++]];
      if (!hop) {
        onPath.delete(top.state);
        stack.pop();
      } else if (onPath.has(state)) {
        paths.push(pathOf([...soFar(), hop], "loop"));
      } else {
        onPath.add(state);
        stack.push({ state, hop, tried: 0 });
      }
    }
    // Products of the same factors in another order differ in their last digits.
    return d3.sort(paths, (path) => -Math.fround(path.share));
  }

  /**
   * Each hop of any path, with the share of the pair's traffic that takes it, and whether any of
   * that arrives. Where packets can loop, no hop counts as part of a route.
   */
  hops() {
    return this.#states.flatMap(({ hops, next, amount }) =>
      hops.map((hop, at) => ({
        ...hop,
        share: amount * hop.share,
        arrives: this.outcome !== "loop" && this.#fates[next[at].rank].arriving > 0,
      })),
    );
  }

  /** The nodes at which packets are dropped or begin to loop. */
  failures() {
    return this.#states.flatMap(({ packet, next, rank }) => {
      const dropped = next.length === 0 && packet.node !== this.destination;
      const loops = next.some((later) => later.rank >= rank);
      return dropped || loops ? [{ node: packet.node, loops }] : [];
    });
  }
}

/**
 * @param {Hop[]} all
 * @param {Outcome} outcome
 * @returns {Path}
 */
function pathOf(all, outcome) {
  const seen = new Set();
  const repeat = all.findIndex(({ node }) => seen.size === seen.add(node).size);
  const hops = outcome === "loop" ? all.slice(0, repeat + 1) : all;
  return { hops, outcome, share: hops.reduce((share, hop) => share * hop.share, 1) };
}
