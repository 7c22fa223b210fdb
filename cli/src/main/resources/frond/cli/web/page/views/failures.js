// Failed links, in the views that can follow packets round them with the tables left as they are.

import * as d3 from "d3";
import { linkName } from "../model/network.js";
import { kept, state } from "../state.js";
import { button, byName, labelled, select } from "../ui/controls.js";
import { count } from "../ui/format.js";

/** @import {Context, Network, Routing} from "../types.js" */

/**
 * A live page has its plan repaired unless the reader says otherwise; a report cannot.
 *
 * @param {Context} context
 * @param {Network} network
 */
export function failuresIn({ get, live }, network) {
  const named = new Set(state.list("failed").map(Number));
  const failed = [...named].filter((link) => link in network.links && !network.down.includes(link));
  const repaired = live !== undefined && state.get("tables") !== "left";
  /** @param {number} link */
  function toggleInReport(link) {
    const others = failed.includes(link)
      ? failed.filter((each) => each !== link)
      : [...failed, link];
    state.go({ failed: others.join() || undefined });
  }
  return {
    failed,
    /** The failed links that the tables know nothing of. */
    unrepaired: repaired ? [] : failed,
    toggle: live?.toggleLink ?? toggleInReport,
    controls: live ? [repairChoice()] : linkControls(network, failed, toggleInReport),
    /** @type {Context["get"]} */
    get: (section) => get(section, !repaired),
  };
}

function repairChoice() {
  const items = [
    { value: "repaired", text: "are repaired" },
    { value: "left", text: "stay as they are" },
  ];
  const list = select(items, "repaired", () => state.go({}));
  return labelled("After a failure, tables", kept("tables", list));
}

/**
 * @param {Network} network
 * @param {number[]} failed
 * @param {(link: number) => void} toggle
 */
function linkControls(network, failed, toggle) {
  const items = [...d3.difference(network.links.keys(), network.down, failed)].map((link) => ({
    value: link,
    text: linkName(network, link),
  }));
  const list = kept("link", select(d3.sort(items, (a, b) => byName(a.text, b.text))));
  list.classList.add("narrow");
  return [
    labelled("Link", list),
    button("Fail", () => list.value && toggle(Number(list.value))),
    ...failed.map((link) =>
      button(`Mend ${linkName(network, link)}`, () => toggle(link), "quiet failed"),
    ),
  ];
}

/**
 * What the reader must know of tables that are followed past failed links.
 *
 * @param {Routing} routing
 * @param {number[]} unrepaired
 * @param {boolean} isLive
 */
export function unrepairedWarnings({ scheme, tables }, unrepaired, isLive) {
  if (unrepaired.length === 0) return [];
  const down = `${count(unrepaired.length, "link is", "links are")} down`;
  if (!tables?.backups) {
    return [
      `${down}, but this page is too small for all of ${scheme}'s tables and backups, so it shows ` +
        "the network with those links up. frond trace --down follows a packet round them.",
    ];
  }
  const how = isLive ? "tick Backups" : "make the report with --protect links";
  const unprotected =
    " This plan has no backups, so a switch can only turn to the other ports of an entry that " +
    `has several; ${how} to add them.`;
  return [
    `${down}, and the tables stay as they are.${tables.backups.length > 0 ? "" : unprotected}`,
  ];
}
