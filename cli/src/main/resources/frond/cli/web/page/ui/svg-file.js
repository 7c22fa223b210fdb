// Turns a figure into an SVG file that needs no style sheet.

import * as d3 from "d3";
import { widthOf } from "./format.js";
import { warningsOver } from "./verdict.js";

const MARGIN = 10;
const LINE = 16;
const INHERITED = [
  "fill",
  "fill-opacity",
  "stroke",
  "stroke-width",
  "stroke-opacity",
  "stroke-dasharray",
  "stroke-linecap",
  "stroke-linejoin",
  "font-family",
  "font-size",
  "font-weight",
  "text-anchor",
  "paint-order",
];
const FOR_THE_PAGE_ONLY = /^(class|style|role|tabindex|aria-.*|data-.*)$/;
const NOT_IN_XML = /[^\t\n\r\u0020-\ud7ff\ue000-\ufffd\u{10000}-\u{10ffff}]/gu;

/**
 * The figure in its light colours, on white, above the warnings that the page gives with it.
 *
 * @param {SVGSVGElement} drawing
 */
export function standAlone(drawing) {
  const copy = /** @type {SVGSVGElement} */ (drawing.cloneNode(true));
  drawing.style.colorScheme = "light";
  copyStyle(drawing, copy, []);
  drawing.style.colorScheme = "";

  const drawn = drawing.viewBox.baseVal;
  const lines = warningsOver(drawing).flatMap((text) => wrapped(text, drawn.width));
  const width = drawn.width + 2 * MARGIN;
  const height = drawn.height + 2 * MARGIN + LINE * lines.length;
  const file = d3.select(copy).attr("width", width).attr("height", height);
  file.attr("viewBox", `${-MARGIN} ${-MARGIN} ${width} ${height}`);
  const paper = file.insert("rect", ":first-child").attr("x", -MARGIN).attr("y", -MARGIN);
  paper.attr("width", width).attr("height", height).attr("rx", 8).attr("fill", "white");
  lines.forEach((line, at) => {
    const text = file.append("text").attr("y", drawn.height + LINE * (at + 1));
    text.attr("fill", "black").attr("font-size", 12).text(line);
  });
  const label = drawing.getAttribute("aria-label");
  if (label) file.insert("title", ":first-child").text(label);
  return `${new XMLSerializer().serializeToString(copy).replace(NOT_IN_XML, "\ufffd")}\n`;
}

/**
 * @param {string} text
 * @param {number} width
 */
function wrapped(text, width) {
  /** @type {string[]} */
  const lines = [];
  for (const word of text.split(" ")) {
    const longer = `${lines.at(-1)} ${word}`;
    if (lines.length > 0 && widthOf(longer) <= width) lines[lines.length - 1] = longer;
    else lines.push(word);
  }
  return lines;
}

/**
 * @param {Element} shown
 * @param {Element} copy
 * @param {string[]} inherited
 */
function copyStyle(shown, copy, inherited) {
  const style = getComputedStyle(shown);
  if (style.display === "none" || shown.hasAttribute("data-unsaved")) {
    if (shown.localName !== "title") copy.remove();
    return;
  }
  for (const name of copy.getAttributeNames()) {
    if (FOR_THE_PAGE_ONLY.test(name) || INHERITED.includes(name)) copy.removeAttribute(name);
  }
  const values = INHERITED.map((name) => style.getPropertyValue(name).replaceAll("px", ""));
  values.forEach((value, at) => {
    if (value !== inherited[at]) copy.setAttribute(INHERITED[at], value);
  });
  if (style.opacity !== "1") copy.setAttribute("opacity", style.opacity);
  const copies = [...copy.children];
  [...shown.children].forEach((child, at) => copyStyle(child, copies[at], values));
}
