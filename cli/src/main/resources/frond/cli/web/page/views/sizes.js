// Table sizes, and what smaller tables cost in stretch.

import * as d3 from "d3";
import { chart } from "../ui/chart.js";
import { schemeColour, seriesOf } from "../ui/colours.js";
import { box } from "../ui/dom.js";
import { figure } from "../ui/figure.js";
import { shareOf, stretch, whole } from "../ui/format.js";
import { table } from "../ui/table.js";
import { deadlockTile, deliveryTile } from "../ui/verdict.js";

/** @import {Drawing, Routing, Size, View} from "../types.js" */

const FRONTIER_SERIES = 7;

/** @type {View} */
export const sizesView = {
  id: "sizes",
  title: "Table sizes",
  async render({ get }) {
    const [plan, schemes, frontier] = [
      await get("plan"),
      await get("schemes"),
      await get("frontier"),
    ];
    const { routings } = schemes;
    const weighted = plan.load.weights.every((weight) => weight <= 1)
      ? ""
      : "; on a link half as fast as the fastest, load counts twice";
    const bars = figure({
      title: "Entries in all tables",
      file: "sizes",
      caption:
        "An entry is one interval of labels. shortest, ecmp and updown have one for each destination.",
      draw: (svg, width) => drawBars(svg, width, routings),
    });
    const measures = table({
      title: "All measures",
      file: "sizes",
      rows: routings,
      caption:
        "Rules are OpenFlow matches, and a group is a set of ports.  Stretch is a route's cost over the least cost. " +
        `The busiest link between switches is in ${plan.load.unit}${weighted}. Classes are of ${plan.buffers} buffers.`,
      columns: [
        { title: "Scheme", value: (row) => row.scheme, colour: (row) => schemeColour(row.scheme) },
        { title: "Entries", value: (row) => row.entries, format: whole },
        { title: "Fullest node", value: (row) => row.maxEntries, format: whole },
        { title: "Rules", value: (row) => row.rules, format: whole },
        { title: "Groups", value: (row) => row.groups, format: whole },
        { title: "Mean stretch", value: (row) => row.meanStretch, format: stretch },
        { title: "Worst stretch", value: (row) => row.maxStretch, format: stretch },
        { title: "Busiest link", value: (row) => row.busiest, format: d3.format(",.6~r") },
        { title: "Buffer classes", value: (row) => row.verdict?.classes, format: whole },
        { title: "Delivery", value: (row) => deliveryTile(row.verdict).value },
        { title: "Deadlock", value: (row) => deadlockTile(row.verdict).value },
      ],
    });
    return [box("columns", bars.element, tradeOff(routings, frontier.points)), measures.element];
  },
};

/**
 * @param {Drawing} svg
 * @param {number} width
 * @param {Routing[]} routings
 */
function drawBars(svg, width, routings) {
  const [left, row] = [74, 57];
  const most = d3.max(routings, (each) => each.entries) || 1;
  const length = d3.scaleLinear([0, most], [0, width - left - 8]);
  const full = routings.find((each) => each.scheme === "shortest")?.entries;
  routings.forEach(({ scheme, entries, meanStretch }, at) => {
    const group = svg.append("g").attr("transform", `translate(${left} ${at * row + 6})`);
    group.append("text").attr("x", -10).attr("y", 15).attr("text-anchor", "end").text(scheme);
    const bar = group
      .append("rect")
      .attr("width", Math.max(2, length(entries)))
      .attr("height", 22);
    bar.attr("rx", 3).style("fill", schemeColour(scheme));
    const share = full && scheme !== "shortest" ? `, ${shareOf(entries / full)} of shortest` : "";
    const routes = meanStretch > 1 ? `mean stretch ${stretch(meanStretch)}` : "no detours";
    const text = group.append("text").attr("y", 38);
    text.append("tspan").attr("class", "strong").text(whole(entries));
    text.append("tspan").attr("class", "muted").text(`${share}, ${routes}`);
  });
  return routings.length * row + 2;
}

/**
 * Whether showing a scheme would leave the curve only a corner.
 *
 * @param {Size} size
 * @param {Size[]} frontier
 */
function wouldSquash({ entries, meanStretch }, frontier) {
  if (frontier.length < 2) return false;
  const largest = Math.max(...frontier.map((point) => point.entries));
  const longest = Math.max(...frontier.map((point) => point.meanStretch));
  return entries > 15 * largest || meanStretch - 1 > 4 * (longest - 1);
}

/**
 * @param {Routing[]} routings
 * @param {Size[]} frontier
 */
function tradeOff(routings, frontier) {
  const sample = (/** @type {Size} */ { entries, meanStretch }) => ({
    x: Math.max(1, entries),
    y: meanStretch,
    tip: `${whole(entries)} entries and mean stretch ${stretch(meanStretch)}`,
  });
  const far = routings.filter((each) => wouldSquash(each, frontier));
  const offChart = far.map((each) => ` Off the chart: ${each.scheme}, with ${sample(each).tip}.`);
  /** @type {import("../ui/chart.js").Series[]} */
  const lines = routings
    .filter((each) => !far.includes(each))
    .map((each) => ({
      name: each.scheme,
      series: seriesOf(each.scheme),
      samples: [sample(each)],
      as: "points",
      area: 110,
    }));
  if (frontier.length > 0) {
    const samples = d3.sort(frontier, (point) => point.entries).map(sample);
    lines.unshift({ name: "best found", series: FRONTIER_SERIES, samples, as: "both", area: 24 });
  }
  return chart({
    title: "Size against stretch",
    file: "size-stretch",
    caption: `Lower left is better.${offChart.join("")}`,
    x: { title: "entries in all tables", log: true, format: whole },
    y: { title: "mean stretch", from: 1, format: stretch },
    lines,
  });
}
