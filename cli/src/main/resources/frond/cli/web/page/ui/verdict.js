// Verdicts, and what qualifies them. Any result record may have `warnings`, which change what its
// figures mean, and `notes`, which say how they were made or what is missing.
//
// A view shows neither for a section: the frame does so for every section that the view has asked
// for. Around the figures of a job's result, or of any other record, call
// `qualified([record], ...figures)`. A tile's tone comes from `toneOf`, so that nothing looks good
// while part of the network is left out of it.

import { box, element, notes } from "./dom.js";
import { count, duration, whole } from "./format.js";

/** @import {Qualified, Verdict} from "../types.js" */
/** @import {Tile} from "./dom.js" */

/** @type {Record<string, string>} */
const PACE = {
  stable: "stable, as it kept up with the load",
  saturated: "saturated, as more was offered than it carries",
  starved: "starved, as some sources got almost nothing through until others were done",
  inconclusive: "too short to tell whether the backlog grows",
};

/**
 * The records' warnings, the figures, and last the records' notes. Each is said once.
 *
 * @param {Qualified[]} records
 * @param {...Node} figures
 */
export function qualified(records, ...figures) {
  const warnings = [...new Set(records.flatMap((record) => record.warnings ?? []))];
  const remarks = [...new Set(records.flatMap((record) => record.notes ?? []))];
  const lines = warnings.map((text) => element("p", {}, text));
  return [...(lines.length > 0 ? [box("warning", ...lines)] : []), ...figures, ...notes(remarks)];
}

/**
 * @param {boolean} holds
 * @param {boolean} partial whether the claim leaves something out
 * @returns {Tile["tone"]}
 */
export function toneOf(holds, partial) {
  return !holds ? "bad" : partial ? "warn" : "good";
}

/**
 * Delivery and deadlock under one plan.
 *
 * @param {Verdict | undefined} verdict
 * @returns {Tile[]}
 */
export function verdictTiles(verdict) {
  if (!verdict) {
    const detail = "at this size; frond verify checks it";
    return ["Delivery", "Deadlock"].map((name) => ({ name, value: "Not checked", detail }));
  }
  const { pairs, undelivered, cutOffPairs, deadlockFree, classes, buffers } = verdict;
  const covered = cutOffPairs > 0 ? `${count(cutOffPairs, "pair")} cut off` : "Proved";
  return [
    {
      name: "Delivery",
      value: undelivered > 0 ? `${count(undelivered, "pair")} lost` : covered,
      detail:
        undelivered > 0
          ? `of ${count(pairs, "pair")}${cutOffPairs > 0 ? `; ${whole(cutOffPairs)} more are cut off` : ""}`
          : `${cutOffPairs > 0 ? "proved for the other" : "for all"} ${count(pairs, "pair")}`,
      tone: toneOf(undelivered === 0, cutOffPairs > 0),
    },
    {
      name: "Deadlock",
      value: deadlockFree ? "Impossible" : "Possible",
      detail: `with ${count(classes, "class", "classes")}${buffers ? ` of ${buffers} buffers` : ""}`,
      tone: toneOf(deadlockFree, false),
    },
  ];
}

/**
 * What became of a run. Only a deadlock or a loss is bad: a network that is offered more than it
 * can carry still delivers.
 *
 * @param {Record<string, any>} summary as `frond emulate --json` has it
 * @returns {Tile}
 */
export function outcomeTile(summary) {
  const { outcome, deadlocked, dropped, cutOffPairs } = summary;
  const name = "Outcome";
  if (deadlocked) {
    const detail = `${count(summary.inFlight, "packet")} left in the network`;
    return { name, value: "Deadlocked", detail, tone: "bad" };
  }
  if (dropped > 0) {
    return { name, value: `${whole(dropped)} dropped`, detail: PACE[outcome], tone: "bad" };
  }
  if (summary.delivered < summary.injected) {
    return { name, value: "Unfinished", detail: PACE[outcome], tone: "warn" };
  }
  const partial = cutOffPairs > 0;
  return {
    name,
    value: partial ? "Delivered in part" : "All delivered",
    detail:
      `in ${duration(summary.endTime)}; ${PACE[outcome]}` +
      (partial ? `; nothing was sent for ${count(cutOffPairs, "cut-off pair")}` : ""),
    tone: toneOf(true, partial || outcome === "starved"),
  };
}
