// Numbers and names as a person reads them.

import * as d3 from "d3";

export const whole = d3.format(",.0f");
export const percent = d3.format(".0%");
/** Three digits, without trailing zeros. */
export const rounded = d3.format(",.3~r");

/**
 * Only shortest routes get "1.00".
 *
 * @param {number} ratio
 */
export function stretch(ratio) {
  const excess = ratio - 1;
  return ratio.toFixed(excess > 1e-9 && excess < 0.01 ? Math.ceil(-Math.log10(excess) - 1e-9) : 2);
}

/**
 * A percentage that keeps its digits however small it is.
 *
 * @param {number} share
 */
export function shareOf(share) {
  return `${d3.format(".3~g")(100 * share)}%`;
}

/**
 * @param {number} number
 * @param {string} noun
 * @param {string} [plural]
 */
export function count(number, noun, plural = `${noun}s`) {
  return `${whole(number)} ${number === 1 ? noun : plural}`;
}

/** @param {number} seconds */
export function duration(seconds) {
  return `${d3.format(".3~s")(seconds)}s`.replace(/(?<=\d)(?=[^\d.])/, " ");
}

/**
 * @param {string} text
 * @param {number} most letters
 */
export function shortened(text, most) {
  const letters = [...text];
  return letters.length <= most ? text : `${letters.slice(0, most - 1).join("")}…`;
}

const ruler = /** @type {CanvasRenderingContext2D} */ (
  document.createElement("canvas").getContext("2d")
);
ruler.font = "12px Helvetica, Arial, sans-serif";

/**
 * In pixels, in the figures' font.
 *
 * @param {string} text
 */
export function widthOf(text) {
  return ruler.measureText(text).width;
}
