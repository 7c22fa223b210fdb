// Latency and throughput against load: the report's own runs, and those of a sweep's file.

import * as d3 from "d3";
import { chart } from "../ui/chart.js";
import { seriesColour, seriesOf } from "../ui/colours.js";
import { box, element, notes } from "../ui/dom.js";
import { duration, rounded, whole } from "../ui/format.js";
import { table } from "../ui/table.js";
import { qualified } from "../ui/verdict.js";

/** @import {Curve, CurvePoint, Curves, View} from "../types.js" */

const LOAD = { title: "offered load (packets a node sends in one packet time)" };

/** @type {View} */
export const latencyView = {
  id: "latency",
  title: "Latency",
  render: async ({ get }) => figuresOf(await get("latency"), "latency"),
};

/** @type {View} */
export const sweepsView = {
  id: "sweeps",
  title: "Sweep",
  render: async ({ get }) =>
    (await get("sweeps")).flatMap((sweep) => [
      element("h2", {}, sweep.name),
      ...qualified([sweep], ...figuresOf(sweep, "sweep")),
    ]),
};

/**
 * @param {Curves} set
 * @param {string} file
 */
function figuresOf(set, file) {
  if (set.curves.length === 0) return [];
  const bySchemeAlone = new Set(set.curves.map((curve) => curve.scheme)).size === set.curves.length;
  const curves = set.curves.map((curve, at) => ({
    ...curve,
    name: bySchemeAlone ? curve.scheme : `${curve.scheme}, ${curve.classRule}`,
    series: bySchemeAlone ? seriesOf(curve.scheme) : at,
  }));
  /**
   * @param {"latencyMean" | "acceptedLoad"} measure
   * @returns {import("../ui/chart.js").Series[]}
   */
  const lines = (measure) =>
    curves.map(({ name, series, points }) => ({
      name,
      series,
      as: "both",
      samples: points.flatMap((point) => {
        const estimate = point[measure];
        if (!estimate) return [];
        const { mean: y, halfWidth: spread } = estimate;
        const tip = `load ${rounded(point.load)}, ${outcomes(point)}`;
        return [{ x: point.load, y, spread, hollow: !isStable(point), tip }];
      }),
    }));
  const hasSeeds = curves.some((curve) => curve.points.some((point) => point.runs > 1));
  const latency = chart({
    title: "Latency against load",
    file,
    caption:
      "A hollow marker is a load that the network was not shown to keep up with." +
      (hasSeeds ? " Bars are 95% confidence intervals over seeds." : ""),
    x: LOAD,
    y: { title: "mean latency", log: true, format: duration },
    lines: lines("latencyMean"),
  });
  const throughput = chart({
    title: "Throughput against load",
    file: `${file}-throughput`,
    caption: "A curve leaves the diagonal where its network saturates.",
    x: LOAD,
    y: { title: "accepted load" },
    lines: lines("acceptedLoad"),
  });
  const deadlocked = d3.sum(curves, (curve) => d3.sum(curve.points, (p) => p.outcomes.deadlocked));
  const undecided = curves.some((curve) => curve.points.some((p) => p.outcomes.inconclusive));
  return [
    box("columns", latency, throughput),
    ...notes([deadlocked ? `Runs that deadlocked are left off the curves: ${deadlocked}.` : ""]),
    ...notes([
      undecided ? "An inconclusive run is too short to tell whether the backlog grows." : "",
    ]),
    pointTable(curves, file),
  ];
}

/**
 * @param {(Curve & {series: number})[]} curves
 * @param {string} file
 */
function pointTable(curves, file) {
  return table({
    title: "All points",
    file,
    rows: curves.flatMap((curve) => curve.points.map((point) => ({ ...curve, ...point }))),
    columns: [
      { title: "Scheme", value: (row) => row.scheme, colour: (row) => seriesColour(row.series) },
      { title: "Class rule", value: (row) => row.classRule },
      { title: "Classes", value: (row) => row.classes, format: whole },
      { title: "Offered", value: (row) => row.load, format: rounded },
      { title: "Accepted", value: (row) => row.acceptedLoad?.mean, format: rounded },
      { title: "Mean latency", value: (row) => row.latencyMean?.mean, format: duration },
      { title: "99th percentile", value: (row) => row.latencyP99?.mean, format: duration },
      { title: "Outcome", value: outcomes },
    ],
  }).element;
}

/** @param {CurvePoint} point */
function isStable(point) {
  return 2 * (point.outcomes.stable ?? 0) >= point.runs;
}

/** @param {CurvePoint} point */
function outcomes(point) {
  return Object.entries(point.outcomes)
    .map(([outcome, runs]) => (runs === point.runs ? outcome : `${runs} ${outcome}`))
    .join(", ");
}
