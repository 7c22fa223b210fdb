// Latency and throughput against load: the report's own runs, and those of a sweep's file.

import { chart } from "../ui/chart.js";
import { seriesColour, seriesOf } from "../ui/colours.js";
import { box, element } from "../ui/dom.js";
import { duration, rounded, whole } from "../ui/format.js";
import { symbol } from "../ui/legend.js";
import { table } from "../ui/table.js";
import { qualified } from "../ui/verdict.js";

/** @import {Curve, CurvePoint, Curves, Estimate, View} from "../types.js" */
/** @import {Key} from "../ui/legend.js" */
/** @import {Column} from "../ui/table.js" */
/** @typedef {Curve & {series: number}} Drawn */

const LOAD_UNIT = "packets per node and packet time";
const LOAD = { title: `offered load (${LOAD_UNIT})` };
/** @type {Key} */
const HOLLOW = {
  text: "hollow: not shown to keep up",
  draw: (at) =>
    at.append("path").attr("d", symbol(0)).style("fill", "none").style("stroke", "var(--ink)"),
};
/** @type {Key} */
const INTERVAL = {
  text: "95% confidence interval over seeds",
  draw: (at) =>
    at.append("path").attr("d", "M0 -6v12m-3 0h6m-6 -12h6").style("stroke", "var(--ink)"),
};

/** @type {View} */
export const latencyView = {
  id: "latency",
  title: "Latency",
  async render({ get }) {
    await get("plan"); // for its warnings
    return figuresOf(await get("latency"), "latency");
  },
};

/** @type {View} */
export const sweepsView = {
  id: "sweeps",
  title: "Sweep",
  render: async ({ get }) =>
    (await get("sweeps")).map((sweep) =>
      box(
        "stack",
        element("h2", {}, sweep.name),
        ...qualified([sweep], ...figuresOf(sweep, "sweep")),
      ),
    ),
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
  const points = curves.flatMap((curve) => curve.points);
  const marks = [
    ...(points.every(isStable) ? [] : [HOLLOW]),
    ...(points.some((point) => point.runs > 1) ? [INTERVAL] : []),
  ];
  const latency = chart({
    title: "Latency against load",
    file,
    x: LOAD,
    y: { title: "mean latency", log: true, format: duration },
    lines: lines("latencyMean"),
    marks,
  });
  const throughput = chart({
    title: "Throughput against load",
    file: `${file}-throughput`,
    caption: "A curve leaves the diagonal where its network saturates.",
    x: LOAD,
    y: { title: "accepted load (in the same unit)" },
    lines: lines("acceptedLoad"),
    marks,
  });
  return [
    box("columns", latency, throughput),
    curveTable(set.name, curves, file),
    pointTable(set.name, curves, file),
  ];
}

/**
 * What tells one curve from another, also among the rows of several saved files.
 *
 * @param {string} sweep
 * @returns {Column<Drawn>[]}
 */
function keyColumns(sweep) {
  return [
    ...(sweep ? [{ title: "Sweep", value: () => sweep, savedOnly: true }] : []),
    { title: "Scheme", value: (row) => row.scheme, colour: (row) => seriesColour(row.series) },
    { title: "Class rule", value: (row) => row.classRule },
    { title: "Classes", value: (row) => row.classes, format: whole },
  ];
}

/**
 * @param {string} sweep
 * @param {Drawn[]} curves
 * @param {string} file
 */
function curveTable(sweep, curves, file) {
  const load = { format: rounded, unit: LOAD_UNIT };
  return table({
    title: "Where each curve saturates",
    file: `${file}-saturation`,
    caption: `Loads are in ${LOAD_UNIT}. An empty cell means that none of the loads tried did so.`,
    rows: curves,
    columns: [
      ...keyColumns(sweep),
      { title: "Stable up to", value: (row) => row.stableLoad, ...load },
      { title: "Saturated or deadlocked at", value: (row) => row.saturationLoad, ...load },
      { title: "Most accepted", value: (row) => row.peakAcceptedLoad, ...load },
    ],
  }).element;
}

/**
 * @param {string} sweep
 * @param {Drawn[]} curves
 * @param {string} file
 */
function pointTable(sweep, curves, file) {
  const rows = curves.flatMap((curve) => curve.points.map((point) => ({ ...curve, ...point })));
  const oneSeed = rows.every((row) => row.runs === 1);
  /**
   * @param {string} title
   * @param {(point: CurvePoint) => Estimate | undefined} estimate
   * @param {(value: number) => string} format
   * @param {string} unit
   * @returns {Column<CurvePoint>[]}
   */
  const withInterval = (title, estimate, format, unit) => [
    { title, value: (row) => estimate(row)?.mean, format, unit },
    {
      title: "± 95%",
      savedTitle: `${title} ± 95%`,
      value: (row) => estimate(row)?.halfWidth,
      format,
      unit,
      savedOnly: oneSeed,
    },
  ];
  /** @type {Column<Drawn & CurvePoint>[]} */
  const columns = [
    ...keyColumns(sweep),
    { title: "Offered", value: (row) => row.load, format: rounded, unit: LOAD_UNIT },
    { title: "Runs", value: (row) => row.runs, format: whole, savedOnly: oneSeed },
    ...withInterval("Accepted", (row) => row.acceptedLoad, rounded, LOAD_UNIT),
    ...withInterval("Mean latency", (row) => row.latencyMean, duration, "s"),
    ...withInterval("99th percentile", (row) => row.latencyP99, duration, "s"),
    { title: "Dropped", value: (row) => row.dropped, format: whole, unit: "packets" },
    { title: "Outcome", value: outcomes },
    { title: "Pairs left out", value: (row) => row.cutOffPairs, savedOnly: true },
  ];
  const caption = rows.some((row) => row.outcomes.inconclusive)
    ? "An inconclusive run is too short to tell whether the backlog grows."
    : undefined;
  return table({ title: "All points", file, caption, rows, columns }).element;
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
