// A drawing in a card. It is drawn at the size at which it shows, so text keeps its size.

import * as d3 from "d3";
import { button } from "./controls.js";
import { card, download, element } from "./dom.js";
import { standAlone } from "./svg-file.js";

/** @import {Drawing} from "../types.js" */

/**
 * @param {object} spec
 * @param {string} spec.title
 * @param {string} spec.file the name to save it by
 * @param {(svg: Drawing, width: number) => number} spec.draw fills an empty SVG; gives its height
 * @param {string} [spec.caption]
 * @param {Node} [spec.controls] goes above the drawing
 * @param {Node[]} [spec.actions] go beside the title
 */
export function figure({ title, file, draw, caption, controls, actions = [] }) {
  const svg = d3.create("svg").attr("class", "figure").attr("role", "img");
  const drawing = /** @type {SVGSVGElement} */ (svg.node());
  const heading = new Text(title);
  const ruler = element("div"); // has no height, so drawing cannot resize it

  function redraw(newTitle = heading.data) {
    heading.data = newTitle;
    const width = ruler.clientWidth;
    if (width === 0) return;
    drawing.replaceChildren();
    const height = Math.ceil(draw(svg, width));
    svg.attr("width", width).attr("height", height).attr("viewBox", `0 0 ${width} ${height}`);
    svg.attr("aria-label", newTitle);
  }

  new ResizeObserver(() => requestAnimationFrame(() => redraw())).observe(ruler);
  const made = card(
    heading,
    [...actions, saveButton(file, () => drawing)],
    controls,
    ruler,
    drawing,
    element("p", { class: "caption" }, caption),
  );
  made.dataset.figure = file;
  return { element: made, svg, redraw };
}

/**
 * @param {string} file
 * @param {() => SVGSVGElement} drawing
 */
function saveButton(file, drawing) {
  const save = () => download(`${file}.svg`, "image/svg+xml", standAlone(drawing()));
  return button("Save SVG", save, "quiet");
}
