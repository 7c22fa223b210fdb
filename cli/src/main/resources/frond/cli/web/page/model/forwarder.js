// The plan's one question, as Forwarder.java answers it: where may this packet go?

import { head, openWays, portOf, waysOut } from "./network.js";
import { backupRunsOf, lookUp, runsOf } from "./tables.js";

/** @import {Lanes, Network, Tables} from "../types.js" */
/** @import {Run} from "./tables.js" */

/**
 * A packet at a node, after it came by a way and took a lane there.
 *
 * @typedef {{node: number, way: number, tag: number, lane: number, diverted: boolean}} Packet
 * @typedef {Packet & {share: number}} Hop one that so much of an earlier packet's traffic becomes
 */

/** The way in of a packet at its source. */
export const SOURCE = -1;
const ANY_WAY = -2;
/** InfiniBand keeps this lane for management, and drops a packet that is mapped to it. */
const DROPPING_LANE = 15;
/** @type {Lanes} */
const ONE_LANE = {
  tags: 1,
  rising: false,
  byLabel: false,
  turns: [],
  stageTurns: [],
  stageLanes: [],
};

export class Forwarder {
  /** @type {Run[][]} */
  #main = [];
  /** @type {Run[][]} */
  #backups = [];
  #tables;
  #lanes;
  #turn;
  #stageTurn;

  /**
   * @param {Network} network
   * @param {Tables} tables
   * @param {number[]} [failed] links that the tables know nothing of
   */
  constructor(network, tables, failed = []) {
    this.network = network;
    this.open = new Set(openWays(network, failed));
    this.#tables = tables;
    this.#lanes = tables.lanes ?? ONE_LANE;
    this.#turn = turning(this.#lanes.turns);
    this.#stageTurn = turning(this.#lanes.stageTurns);
  }

  /**
   * @param {number} source
   * @param {number} destination
   * @returns {Hop}
   */
  newPacket(source, destination) {
    const { byLabel, levels } = this.#lanes;
    const label = this.#tables.labels[destination];
    const ownTag = byLabel ? label : 0;
    const tag = levels ? parseInt(levels.rows[levels.rowOf[source]][label], 16) : ownTag;
    const [firstWay] = waysOut(this.network, source);
    const lane = firstWay === undefined ? 0 : (this.#lane(SOURCE, firstWay, tag) ?? 0);
    return { node: source, way: SOURCE, tag, lane, diverted: false, share: 1 };
  }

  /**
   * The choices, in order of port. With none, the packet has arrived or is dropped.
   *
   * @param {Packet} packet
   * @param {number} destination
   * @returns {Hop[]}
   */
  ask({ node, way: wayIn, tag, diverted }, destination) {
    if (node === destination || (this.network.nodes[node].host && wayIn !== SOURCE)) return [];
    const choices = this.#choices((this.#main[node] ??= runsOf(this.#tables, node)), destination);
    const first = choices[0]?.way;
    if (diverted) {
      const way = first === (wayIn ^ 1) ? this.#backup(node, destination) : first;
      return this.#divert(wayIn, way, tag - this.#lanes.tags);
    }
    if (choices.length === 1 && !this.open.has(first)) {
      return this.#divert(SOURCE, this.#backup(node, destination), 0);
    }
    const hops = [];
    let total = 0;
    for (const { way, share } of choices) {
      const { rising, tags } = this.#lanes;
      const next = rising ? Math.min(tag + 1, tags - 1) : this.#turn(wayIn, way, tag);
      const lane = this.#lane(wayIn, way, next);
      if (!this.open.has(way) || lane === undefined) continue;
      hops.push({ node: head(this.network, way), way, tag: next, lane, diverted, share });
      total += share;
    }
    for (const hop of hops) hop.share /= total;
    return hops;
  }

  /**
   * Whether packets at one node can be sent differently for their tags or their ways in.
   *
   * @param {Packet} packet
   */
  steersByPast(packet) {
    return packet.diverted || this.#lanes.levels !== undefined;
  }

  /**
   * @param {Run[]} runs
   * @param {number} destination
   */
  #choices(runs, destination) {
    const { labels } = this.#tables;
    return lookUp(runs, labels[destination], labels.length)?.choices ?? [];
  }

  /**
   * @param {number} node
   * @param {number} destination
   * @returns {number | undefined}
   */
  #backup(node, destination) {
    const runs = (this.#backups[node] ??= backupRunsOf(this.#tables, node));
    return this.#choices(runs, destination)[0]?.way;
  }

  /**
   * @param {number} wayIn
   * @param {number | undefined} way
   * @param {number} stage
   * @returns {Hop[]}
   */
  #divert(wayIn, way, stage) {
    if (way === undefined || !this.open.has(way)) return [];
    const next = this.#stageTurn(wayIn, way, stage);
    const [tag, lane] = [this.#lanes.tags + next, this.#lanes.stageLanes[next]];
    return [{ node: head(this.network, way), way, tag, lane, diverted: true, share: 1 }];
  }

  /**
   * Nothing, if the packet is dropped.
   *
   * @param {number} wayIn
   * @param {number} way
   * @param {number} tag
   */
  #lane(wayIn, way, tag) {
    const maps = this.#lanes.levels?.maps[way];
    if (!maps) return tag;
    const at = wayIn === SOURCE || maps.length === 1 ? 0 : 1 + portOf(this.network, wayIn ^ 1);
    const lane = parseInt(maps[at][tag], 16);
    return lane === DROPPING_LANE ? undefined : lane;
  }
}

/**
 * A tag stays, except at the listed turns; one that names the way in wins.
 *
 * @param {number[]} flat
 * @returns {(wayIn: number, wayOut: number, tag: number) => number}
 */
function turning(flat) {
  /** @type {Map<string, number>[]} */
  const byWayOut = [];
  for (let at = 0; at < flat.length; at += 4) {
    const [wayIn, wayOut, tag, next] = flat.slice(at, at + 4);
    (byWayOut[wayOut] ??= new Map()).set(`${wayIn} ${tag}`, next);
  }
  return (wayIn, wayOut, tag) =>
    byWayOut[wayOut]?.get(`${wayIn} ${tag}`) ?? byWayOut[wayOut]?.get(`${ANY_WAY} ${tag}`) ?? tag;
}
