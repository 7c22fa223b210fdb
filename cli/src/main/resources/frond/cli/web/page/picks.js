// The part of the state that several views share, in the terms in which they use it.

import * as d3 from "d3";
import { state } from "./state.js";

/** @import {Network, Picks} from "./types.js" */

/** What no longer means anything once another network is open. */
export const NO_PICKS = {
  node: undefined,
  destination: undefined,
  zoom: undefined,
  "routes.zoom": undefined,
  "load.zoom": undefined,
  link: undefined,
};
/** The same for another plan. */
export const NO_REPLAY = {
  "deadlock.at": undefined,
  "deadlock.zoom": undefined,
  "traffic.at": undefined,
};

/**
 * Reading and assigning go straight to the state, where nodes stand by their names.
 *
 * @param {Network | undefined} network
 * @param {string} [prefix] of the keys, for a map that shares nothing with the others
 * @returns {Picks}
 */
export function picksIn(network, prefix = "") {
  const names = network?.nodes.map((node) => node.name) ?? [];
  const indexes = new Map(names.map((name, node) => [name, node]));
  const read = (/** @type {string} */ key) => indexes.get(state.get(prefix + key) ?? "");
  const write = (/** @type {string} */ key, /** @type {number | undefined} */ node) =>
    state.set({ [prefix + key]: names[node ?? -1] });
  return {
    get node() {
      return read("node");
    },
    set node(node) {
      write("node", node);
    },
    get destination() {
      return read("destination");
    },
    set destination(node) {
      write("destination", node);
    },
    get zoom() {
      const [scale, x, y] = state.list(`${prefix}zoom`).map(Number);
      const valid = scale >= 1 && Number.isFinite(scale + x + y);
      return valid ? d3.zoomIdentity.translate(x, y).scale(scale) : undefined;
    },
    set zoom(zoom) {
      const numbers = zoom && [zoom.k, zoom.x, zoom.y].map((each) => Number(each.toFixed(4)));
      state.setSoon({ [`${prefix}zoom`]: numbers?.join() });
    },
  };
}
