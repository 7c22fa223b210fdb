// Injects traffic into the open network, and plays what became of it.

import * as d3 from "d3";
import { heat } from "../map/heat.js";
import { networkMap } from "../map/map.js";
import { endpoints } from "../model/network.js";
import { paintCycle, paintFlights, waysOf } from "../replay/packets.js";
import { timeline } from "../replay/timeline.js";
import { kept, state } from "../state.js";
import { form, labelled, nodeSelect, numberField, select } from "../ui/controls.js";
import { box, element, notes, tiles } from "../ui/dom.js";
import { duration, percent, rounded, whole } from "../ui/format.js";
import { lineKey } from "../ui/legend.js";
import { player } from "../ui/player.js";
import { outcomeTile } from "../ui/verdict.js";
import { runner } from "./runner.js";

/** @import {Context, Drawing, Injected, Live, Network, View} from "../types.js" */
/** @import {Scene} from "../map/scene.js" */

const SECONDS_FOR_A_HOP = 0.6;

/** @type {View} */
export const trafficView = {
  id: "traffic",
  title: "Traffic",
  async render(context) {
    const live = /** @type {Live} */ (context.live);
    const network = await context.get("network");
    if (network.leftOut) return notes([network.leftOut]);
    await context.get("plan"); // for its warnings
    const { picks } = context;
    const ends = endpoints(network);
    const source = nodeSelect(
      network,
      ends,
      ends.find((n) => n === picks.node) ?? ends[0],
      (node) => (picks.node = node),
    );
    const target = nodeSelect(
      network,
      ends,
      picks.destination ?? ends[ends.length - 1],
      (node) => (picks.destination = node),
    );
    const [from, to] = [labelled("From", source), labelled("To", target)];
    const showEnds = () => {
      from.hidden = pattern.value !== "flow";
      to.hidden = !["flow", "hotspot", "incast"].includes(pattern.value);
    };
    const pattern = kept("traffic.pattern", select(live.menu.patterns, "uniform", showEnds));
    const spread = kept("traffic.spread", select(live.menu.spreads, "flow"));
    const fields = {
      load: numberField(0.2, { min: 0.0001, step: "any" }),
      packets: numberField(20_000, { min: 1 }),
      bufferSize: numberField(8, { min: 1 }),
      seed: numberField(1, {}),
    };
    for (const [name, field] of Object.entries(fields)) kept(`traffic.${name}`, field);

    /** @param {AbortSignal} signal */
    async function inject(signal) {
      const numbers = Object.entries(fields).map(([name, field]) => [name, field.valueAsNumber]);
      const request = {
        choice: live.choice,
        pattern: pattern.value,
        spread: spread.value,
        source: Number(source.value),
        destination: Number(target.value),
        ...Object.fromEntries(numbers),
      };
      return figuresOf(context, network, await live.job("traffic", request, signal), signal);
    }
    const job = runner(context, "traffic", inject);

    showEnds();
    const controls = form(
      () => {
        state.set({ "traffic.at": undefined });
        job.run();
      },
      labelled("Pattern", pattern),
      from,
      to,
      labelled("Spread", spread),
      labelled("Load", fields.load),
      labelled("Packets", fields.packets),
      labelled("Buffer size", fields.bufferSize),
      labelled("Seed", fields.seed),
      element("button", { class: "primary" }, "Inject"),
    );
    job.resume();
    return [box("card", controls), job.element];
  },
};

/**
 * @param {Context} context
 * @param {Network} network
 * @param {Injected} run
 * @param {AbortSignal} signal
 */
function figuresOf(context, network, run, signal) {
  const { summary, utilization, recording } = run;
  const clock = timeline([recording]);
  const shading = heat(utilization, 1, percent); // so that only a full link looks full
  const knot = recording.knot ? waysOf(network, recording.knot.cycle) : [];
  let time = 0;
  let paintPackets = () => {};
  const controls = player({
    stops: clock.stops,
    seconds:
      (SECONDS_FOR_A_HOP * recording.end) /
        (d3.mean(recording.hops, (hop) => hop.to - hop.from) ?? 1) || 1,
    signal,
    key: "traffic.at",
    show(position) {
      time = position < 1 ? clock.timeAt(position) : Infinity;
      paintPackets();
      return duration(clock.timeAt(position));
    },
  });
  /**
   * @param {Drawing} layer
   * @param {Scene} scene
   */
  function overlay(layer, scene) {
    shading.overlay(layer.append("g").attr("opacity", knot.length > 0 ? 0.3 : 1), scene);
    paintCycle(layer, scene, knot);
    const packets = layer.append("g");
    paintPackets = () => {
      packets.selectChildren().remove();
      paintFlights(
        packets,
        scene,
        recording,
        time,
        () => "var(--ink)",
        Math.min(4.5, scene.radius),
      );
    };
    paintPackets();
  }
  const keys = [...shading.keys, ...(knot.length > 0 ? [lineKey("deadlock", "link knot")] : [])];
  const map = networkMap(context, {
    network,
    title: "How busy each link was",
    file: "traffic",
    caption:
      `Dots are packets${recording.cut ? `, in the first ${duration(recording.end)} of the run` : ""}. ` +
      "All links have the same speed and length here; frond emulate uses the file's own.",
    controls: controls.element,
    look: () => ({ ...shading, overlay, keys }),
  });
  controls.start();
  return [headline(summary), map.element];
}

/** @param {Injected["summary"]} summary */
function headline(summary) {
  const { latencyMean, latencyP99 } = summary;
  return tiles([
    { ...outcomeTile(summary), wide: true },
    {
      name: "Delivered",
      value: whole(summary.delivered),
      detail: `of ${whole(summary.injected)} injected; ${whole(summary.dropped)} dropped`,
    },
    {
      name: "Reordered",
      value: whole(summary.reordered),
      detail: "came after a later packet of their flow",
    },
    {
      name: "Accepted load",
      value: rounded(summary.acceptedLoad),
      detail: `of ${rounded(summary.offeredLoad)} offered`,
      tone: summary.outcome === "saturated" ? "warn" : undefined,
    },
    {
      name: "Mean latency",
      value: latencyMean === undefined ? "–" : duration(latencyMean),
      detail: latencyP99 === undefined ? "" : `99% within ${duration(latencyP99)}`,
    },
    {
      name: "Busiest link",
      value: percent(summary.maxLinkUtilization),
      detail: "of the time sending",
    },
  ]);
}
