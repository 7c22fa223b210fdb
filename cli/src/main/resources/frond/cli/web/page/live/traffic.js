// Injects traffic into the open network, and plays what became of it.

import * as d3 from "d3";
import { heat } from "../map/heat.js";
import { networkMap } from "../map/map.js";
import { endpoints } from "../model/network.js";
import { paintCycle, paintFlights, waysOf } from "../replay/packets.js";
import { timeline } from "../replay/timeline.js";
import { form, labelled, nodeSelect, numberField, select } from "../ui/controls.js";
import { box, element, notes, problem, tiles } from "../ui/dom.js";
import { count, duration, percent, rounded, whole } from "../ui/format.js";
import { lineKey } from "../ui/legend.js";
import { player } from "../ui/player.js";

/** @import {Context, Drawing, Injected, Live, Network, View} from "../types.js" */
/** @import {Scene} from "../map/scene.js" */

const SECONDS_FOR_A_HOP = 0.6;

/** The last request. It outlives the view, so that the same traffic meets a changed plan. */
const asked = {
  pattern: "uniform",
  spread: "flow",
  load: 0.2,
  packets: 20_000,
  bufferSize: 8,
  seed: 1,
};

/** @type {View} */
export const trafficView = {
  id: "traffic",
  title: "Traffic",
  async render(context) {
    const live = /** @type {Live} */ (context.live);
    const network = await context.get("network");
    if (network.leftOut) return notes([network.leftOut]);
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
    const pattern = select(live.menu.patterns, asked.pattern, showEnds);
    const spread = select(live.menu.spreads, asked.spread, () => {});
    const fields = {
      load: numberField(asked.load, { min: 0.0001, step: "any" }),
      packets: numberField(asked.packets, { min: 1 }),
      bufferSize: numberField(asked.bufferSize, { min: 1 }),
      seed: numberField(asked.seed, {}),
    };
    const outcome = box("stack");
    let running = new AbortController();

    async function inject() {
      running.abort();
      const { signal } = (running = new AbortController());
      const numbers = Object.entries(fields).map(([name, field]) => [name, field.valueAsNumber]);
      Object.assign(asked, Object.fromEntries(numbers), {
        pattern: pattern.value,
        spread: spread.value,
      });
      const pair = { source: Number(source.value), destination: Number(target.value) };
      const shown = await live
        .job("traffic", { choice: live.choice, ...asked, ...pair }, signal)
        .then(
          (run) => figuresOf(context, network, run, AbortSignal.any([signal, context.signal])),
          (error) => [problem(error)],
        );
      if (!signal.aborted) outcome.replaceChildren(...shown);
    }

    showEnds();
    const controls = form(
      inject,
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
    await inject();
    return [box("card", controls), outcome];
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
  const shading = heat(utilization, d3.max(utilization) ?? 0, d3.format(".2~p"));
  const knot = recording.knot ? waysOf(network, recording.knot.cycle) : [];
  let time = 0;
  let paintPackets = () => {};
  const controls = player({
    stops: clock.stops,
    seconds:
      (SECONDS_FOR_A_HOP * recording.end) /
        (d3.mean(recording.hops, (hop) => hop.to - hop.from) ?? 1) || 1,
    signal,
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
  return [headline(summary), ...notes(run.notes), map.element];
}

/** @param {Injected["summary"]} summary */
function headline(summary) {
  const { outcome, latencyMean, latencyP99, completionTime } = summary;
  const undecided = outcome === "inconclusive";
  const ending = undecided
    ? "too short to tell whether the backlog grows"
    : `${completionTime === undefined ? "after" : "complete in"} ${duration(summary.endTime)}`;
  const tone = outcome === "stable" ? "good" : "bad";
  return tiles([
    {
      name: "Outcome",
      value: outcome[0].toUpperCase() + outcome.slice(1),
      detail: summary.deadlocked
        ? `${count(summary.inFlight, "packet")} left in the network`
        : ending,
      tone: undecided ? undefined : tone,
    },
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
