// Shades each direction of each link by an amount.

import * as d3 from "d3";
import { LOAD_COLOURS } from "../ui/colours.js";
import { lineKey } from "../ui/legend.js";

/** @import {Look} from "./map.js" */

const ROUND_BANDS = [1, 1.2, 1.5, 2, 2.5, 3, 4, 5, 6, 8];

/**
 * More is both wider and further along the ramp of colours. Each direction keeps to its right.
 *
 * @param {number[]} amounts by way
 * @param {number} most what the scale must reach
 * @param {(amount: number) => string} format
 * @returns {Required<Pick<Look, "overlay" | "keys" | "linkClass">>}
 */
export function heat(amounts, most, format) {
  const steps = LOAD_COLOURS.length;
  const unit = 10 ** Math.floor(Math.log10(most / steps));
  const band = unit * (ROUND_BANDS.find((each) => each * unit * steps >= most) ?? 10);
  const stepOf = (/** @type {number} */ way) => Math.min(steps, Math.ceil(amounts[way] / band)) - 1;
  const used = d3.range(amounts.length).filter((way) => amounts[way] > 0);
  const widthOf = (/** @type {number} */ step) => 2 + 0.9 * step;
  const keys = LOAD_COLOURS.map((colour, step) =>
    lineKey(`up to ${format(band * (step + 1))}`, "line", colour, widthOf(step)),
  );
  return {
    linkClass: () => "faint",
    keys: used.length > 0 ? keys : [],
    overlay(layer, scene) {
      const thinning = Math.min(1, 0.35 + scene.radius / 12);
      // Among crowded dots, breaks would leave too little of the busiest links.
      const broken = !scene.tangled && scene.radius >= 4;
      for (const [step, ways] of d3.sort(d3.group(used, stepOf), ([each]) => each)) {
        const width = thinning * widthOf(step);
        const lines = layer.append("path").attr("class", "line");
        lines.attr(
          "d",
          ways.map((way) => scene.path(way, width / 2 + 0.7 * thinning, broken)).join(""),
        );
        lines.style("stroke", LOAD_COLOURS[step]).style("stroke-width", width);
      }
    },
  };
}
