// Buttons, lists and fields.

import * as d3 from "d3";
import { element } from "./dom.js";

/** @import {Network} from "../types.js" */

/**
 * @param {string} text
 * @param {() => void} onClick
 * @param {string} [classes]
 */
export function button(text, onClick, classes = "") {
  const made = element("button", { type: "button", class: classes }, text);
  made.addEventListener("click", onClick);
  return made;
}

/**
 * @param {string} name
 * @param {HTMLElement} control
 */
export function labelled(name, control) {
  control.setAttribute("aria-label", name);
  return element("label", {}, name, control);
}

/** @typedef {string | {value: string | number, text: string}} Item */

/**
 * @param {HTMLSelectElement} list
 * @param {Item[]} items
 * @param {string | number} [value]
 */
export function fill(list, items, value) {
  list.replaceChildren(
    ...items.map((item) =>
      typeof item === "string" ? new Option(item, item) : new Option(item.text, String(item.value)),
    ),
  );
  if (value !== undefined) list.value = String(value);
}

/**
 * @param {Item[]} items
 * @param {string | number} [value]
 * @param {(value: string) => void} [onChange]
 */
export function select(items, value, onChange) {
  const list = element("select");
  fill(list, items, value);
  list.addEventListener("change", () => onChange?.(list.value));
  return list;
}

/**
 * @param {number} value
 * @param {Record<string, string | number>} limits min, max and step
 */
export function numberField(value, limits) {
  return element("input", { type: "number", required: "", value, ...limits });
}

/**
 * A row of controls that Enter submits.
 *
 * @param {() => void} onSubmit
 * @param {...Node} children
 */
export function form(onSubmit, ...children) {
  const made = element("form", { class: "controls" }, ...children);
  made.addEventListener("submit", (event) => {
    event.preventDefault();
    onSubmit();
  });
  return made;
}

/** Orders names as people do: "s2" before "s10". */
export const byName = new Intl.Collator("en", { numeric: true }).compare;

/**
 * @param {Network} network
 * @param {number[]} nodes
 * @param {number} picked
 * @param {(node: number) => void} [onPick]
 */
export function nodeSelect(network, nodes, picked, onPick) {
  const items = nodes.map((node) => ({ value: node, text: network.nodes[node].name }));
  const sorted = d3.sort(items, (a, b) => byName(a.text, b.text));
  return select(sorted, picked, (value) => onPick?.(Number(value)));
}
