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

const NOT_CHECKED = { value: "Not checked", detail: "at this size; frond verify checks it" };
/** @type {Record<string, string>} */
const PACE = {
  stable: "stable: it kept up with the load",
  saturated: "saturated: more was offered than it carries",
  starved: "starved: some sources got almost nothing through until others were done",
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
 * The warnings that qualify a part of the page.
 *
 * @param {Element} part
 */
export function warningsOver(part) {
  const over = [...document.querySelectorAll(".warning > p")].filter((line) =>
    line.parentElement?.parentElement?.contains(part),
  );
  return [...new Set(over.map((line) => line.textContent ?? ""))];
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
 */
export function verdictTiles(verdict) {
  return [deliveryTile(verdict), deadlockTile(verdict)];
}

/**
 * @param {Verdict | undefined} verdict
 * @returns {Tile}
 */
export function deliveryTile(verdict) {
  const name = "Delivery";
  if (!verdict) return { name, ...NOT_CHECKED };
  const { pairs, undelivered, cutOffPairs } = verdict;
  const tone = toneOf(undelivered === 0, cutOffPairs > 0);
  if (undelivered > 0) {
    const more = cutOffPairs > 0 ? `; ${whole(cutOffPairs)} more are cut off` : "";
    const detail = `of ${count(pairs, "pair")}${more}`;
    return { name, value: `${count(undelivered, "pair")} lost`, detail, tone };
  }
  if (cutOffPairs > 0) {
    const detail = `proved for the other ${count(pairs, "pair")}`;
    return { name, value: `${count(cutOffPairs, "pair")} cut off`, detail, tone };
  }
  return { name, value: "Proved", detail: `for all ${count(pairs, "pair")}`, tone };
}

/**
 * @param {Verdict | undefined} verdict
 * @returns {Tile}
 */
export function deadlockTile(verdict) {
  const name = "Deadlock";
  if (!verdict) return { name, ...NOT_CHECKED };
  const { deadlockFree, classes, buffers } = verdict;
  return {
    name,
    value: deadlockFree ? "Impossible" : "Possible",
    detail: `with ${count(classes, "class", "classes")} of ${buffers} buffers`,
    tone: toneOf(deadlockFree, false),
  };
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
