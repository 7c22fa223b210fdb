// The clock of a replay. Bursts take microseconds and links milliseconds, so it runs slower where
// more happens.

import * as d3 from "d3";

/** @import {Recording} from "../types.js" */

/** The share of a replay that leads up to the knot, however long the safe run goes on after. */
const BEFORE_KNOT = 0.6;

/** @param {Recording[]} recordings of runs that began together */
export function timeline(recordings) {
  const end = d3.max(recordings, (recording) => recording.end) || 1;
  const events = recordings.flatMap(({ hops }) => hops.flatMap(({ from, to }) => [from, to]));
  const knots = recordings.flatMap(({ knot }) => (knot ? [knot.formedAt] : []));
  const times = d3.sort(new Set([0, ...events, ...knots, end].filter((time) => time <= end)));
  const paced = [0, ...d3.cumsum(d3.pairs(times, (from, to) => Math.sqrt(to - from)))];
  const total = paced[paced.length - 1];
  const atKnot = paced[times.indexOf(knots[0])] ?? total;
  const share =
    atKnot < BEFORE_KNOT * total
      ? d3.scaleLinear([0, atKnot, total], [0, BEFORE_KNOT, 1])
      : d3.scaleLinear([0, total], [0, 1]);
  const stops = paced.map(share);
  return { stops, timeAt: d3.scaleLinear(stops, times) };
}
