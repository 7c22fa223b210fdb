// What the page knows of the controller, and which of it is old.

import { keyOf, readCounters, readFabric, readRules } from "./fabric.js";

/** @import {Counters, Fabric, Port, Rule} from "./fabric.js" */

/**
 * The last that was read of each part. Counters and rules come from the switches, so they can fail
 * while the controller answers.
 *
 * @typedef {object} Reading
 * @property {Fabric} [fabric]
 * @property {Counters} [counters]
 * @property {number[]} [rates] by way, only if the last two reads both gave counters
 * @property {{device: string, list: Rule[]}} [rules]
 * @property {{fabric?: Error, counters?: Error, rules?: Error}} failed in the last read
 */

/**
 * @param {Reading} last
 * @param {string | undefined} device whose rules to read
 * @param {AbortSignal} signal
 * @returns {Promise<Reading>}
 */
export async function readAfter(last, device, signal) {
  /** @type {Reading["failed"]} */
  const failed = {};
  const noting = (/** @type {keyof Reading["failed"]} */ part) => (/** @type {Error} */ error) =>
    void (failed[part] = error);
  const [fabric, counters, list] = await Promise.all([
    readFabric(signal).catch(noting("fabric")),
    readCounters(signal).catch(noting("counters")),
    device ? readRules(device, signal).catch(noting("rules")) : undefined,
  ]);
  const before = last.failed.counters ? undefined : last.counters;
  return {
    fabric: fabric ?? last.fabric,
    counters: counters ?? last.counters,
    rates: fabric && counters && before && ratesOf(fabric, before, counters),
    rules: device && list ? { device, list } : last.rules,
    failed,
  };
}

/**
 * Packets a second, by way.
 *
 * @param {Fabric} fabric
 * @param {Counters} before
 * @param {Counters} now
 */
function ratesOf({ plugs }, before, now) {
  const [old, fresh] = [before, now].map(
    ({ ports }) => new Map(ports.map((port) => [keyOf(port), port])),
  );
  return plugs.map((plug, way) => {
    // What a host sends is counted where it enters its switch.
    const key = keyOf(plug ?? /** @type {Port} */ (plugs[way ^ 1]));
    const counter = plug ? "packetsSent" : "packetsReceived";
    const gained = (fresh.get(key)?.[counter] ?? NaN) - (old.get(key)?.[counter] ?? NaN);
    return gained > 0 ? gained / (now.seconds - before.seconds) : 0;
  });
}
