// The schemes over many networks.

import * as d3 from "d3";
import { chart } from "../ui/chart.js";
import { schemeColour, seriesOf } from "../ui/colours.js";
import { box, element } from "../ui/dom.js";
import { count, percent, rounded, stretch, whole } from "../ui/format.js";
import { table } from "../ui/table.js";
import { qualified } from "../ui/verdict.js";

/** @import {Compared, ComparedSet, View} from "../types.js" */

/** @type {View} */
export const comparisonView = {
  id: "comparison",
  title: "Comparison",
  async render({ get }) {
    const { sets } = await get("comparison");
    return sets.map((set) =>
      box("stack", element("h2", {}, set.name), ...qualified([set], ...figuresOf(set))),
    );
  },
};

/** @param {ComparedSet} set */
function figuresOf({ name, networks }) {
  /** @type {import("../ui/table.js").Column<unknown>} */
  const setColumn = { title: "Set", value: () => name, savedOnly: true };
  const results = networks.flatMap((network) =>
    network.schemes.map((each) => ({ ...each, input: network.input, nodes: network.nodes })),
  );
  const byScheme = [...d3.group(results, (result) => result.scheme)];

  const sizes = chart({
    title: `Table sizes of ${count(networks.length, "network")}`,
    file: "comparison-sizes",
    caption: "Each point is one network under one scheme.",
    x: { title: "nodes", log: true, format: whole },
    y: { title: "entries in all tables", log: true, format: d3.format("~s") },
    lines: byScheme.map(([scheme, rows]) => ({
      name: scheme,
      series: seriesOf(scheme),
      as: "points",
      area: networks.length > 40 ? 22 : 52,
      samples: rows
        .filter((row) => row.entries > 0 && row.nodes > 0)
        .map((row) => ({
          x: row.nodes,
          y: row.entries,
          tip: `${row.input}, ${whole(row.entries)}`,
        })),
    })),
  });
  const stretches = chart({
    title: "Mean stretch",
    file: "comparison-stretch",
    caption: "Schemes with shortest routes lie on the left edge.",
    x: { title: `mean stretch (${name.toLowerCase()})`, from: 1, format: stretch },
    y: { title: "networks with at most that", format: percent },
    lines: byScheme.map(([scheme, rows]) => ({
      name: scheme,
      series: seriesOf(scheme),
      as: "steps",
      samples: [
        { x: 1, y: 0 },
        ...d3
          .sort(rows.map((row) => row.meanStretch))
          .map((x, at) => ({ x, y: (at + 1) / rows.length })),
      ],
    })),
  });
  const totals = table({
    title: "Over all networks",
    file: "comparison-totals",
    rows: byScheme,
    columns: [
      {
        title: "Scheme",
        value: ([scheme]) => scheme,
        colour: ([scheme]) => schemeColour(scheme),
      },
      { title: "Networks", value: ([, rows]) => rows.length, format: whole },
      { title: "Entries", value: ([, rows]) => d3.sum(rows, (r) => r.entries), format: whole },
      {
        title: "Median fullest node",
        value: ([, rows]) => d3.median(rows, (r) => r.maxEntries),
        format: rounded,
      },
      {
        title: "Median mean stretch",
        value: ([, rows]) => d3.median(rows, (r) => r.meanStretch),
        format: stretch,
      },
      {
        title: "Worst stretch",
        value: ([, rows]) => d3.max(rows, (r) => r.maxStretch),
        format: stretch,
      },
      {
        title: "Median busiest link",
        value: ([, rows]) => d3.median(rows, (r) => r.busiestLink),
        format: rounded,
      },
      setColumn,
    ],
  });
  const schemes = byScheme.map(([scheme]) => scheme);
  return [
    box("columns", sizes, stretches),
    totals.element,
    entryTable(networks, schemes, setColumn),
  ];
}

/**
 * @param {Compared[]} networks
 * @param {string[]} schemes
 * @param {import("../ui/table.js").Column<unknown>} setColumn
 */
function entryTable(networks, schemes, setColumn) {
  return table({
    title: "Entries of each network",
    file: "comparison",
    rows: networks,
    columns: [
      { title: "Network", value: (network) => network.input },
      { title: "Nodes", value: (network) => network.nodes, format: whole },
      ...schemes.map((scheme) => ({
        title: scheme,
        unit: "entries",
        value: (/** @type {Compared} */ network) =>
          network.schemes.find((each) => each.scheme === scheme)?.entries,
        format: whole,
      })),
      { title: "Pairs with no route", value: (network) => network.cutOffPairs, format: whole },
      {
        title: "Remarks",
        value: (network) => network.remarks.join("; "),
        most: 60,
        savedOnly: networks.every((network) => network.remarks.length === 0),
      },
      setColumn,
    ],
  }).element;
}
