// Moves a cursor over a map's nodes with the arrow keys.

import * as d3 from "d3";

/** @import {Drawing, Point} from "../types.js" */
/** @import {Scene} from "./scene.js" */

/** @type {Record<string, Point>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
/** @type {Record<string, number>} */
const ZOOMS = { "+": 1.6, "=": 1.6, "-": 1 / 1.6 };

/**
 * @param {Drawing} svg
 * @param {object} map
 * @param {() => Scene} map.scene
 * @param {() => number} map.start the node where the cursor begins
 * @param {(factor: number) => void} map.zoomBy
 * @param {(node: number, withShift: boolean) => void} map.pick
 * @param {(node: number) => void} map.reveal
 */
export function moveByKeys(svg, { scene, start, zoomBy, pick, reveal }) {
  /** @type {number | undefined} */
  let cursor;
  svg.attr("tabindex", 0).attr("role", "application");
  svg.attr("aria-description", "Arrow keys move between nodes, Enter picks one, + and - zoom.");
  svg.on("keydown", (/** @type {KeyboardEvent} */ event) => {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    if (event.key in ARROWS) {
      cursor = nextNode(scene().points, cursor ?? start(), ARROWS[event.key]);
      reveal(cursor);
    } else if (event.key in ZOOMS) {
      zoomBy(ZOOMS[event.key]);
    } else if (event.key === "Enter" || event.key === " ") {
      pick(cursor ?? start(), event.shiftKey);
    } else {
      return;
    }
    event.preventDefault();
  });
  return {
    /** @param {Drawing} layer */
    drawCursor(layer) {
      const [x, y] = scene().points[cursor ?? start()] ?? [0, 0];
      const ring = layer.attr("data-unsaved", "").append("circle").attr("class", "cursor");
      ring
        .attr("cx", x)
        .attr("cy", y)
        .attr("r", scene().radius + 8);
    },
  };
}

/**
 * The nearest node in a direction, where straight ahead counts as nearer.
 *
 * @param {Point[]} points
 * @param {number} from
 * @param {Point} direction
 */
function nextNode(points, from, [dx, dy]) {
  const [fromX, fromY] = points[from];
  const nearest = d3.minIndex(points, ([x, y]) => {
    const ahead = (x - fromX) * dx + (y - fromY) * dy;
    const aside = Math.abs((x - fromX) * dy - (y - fromY) * dx);
    return ahead > 0.5 ? ahead + 2 * aside : undefined;
  });
  return nearest < 0 ? from : nearest;
}
