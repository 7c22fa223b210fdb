// A table in a card, which saves as CSV.

import * as d3 from "d3";
import { button } from "./controls.js";
import { box, card, download, element } from "./dom.js";
import { shortened, whole } from "./format.js";

const MOST_ROWS_SHOWN = 300;

/**
 * @template Row
 * @typedef {object} Column
 * @property {string} title
 * @property {(row: Row) => string | number | undefined} value
 * @property {(value: number) => string} [format] marks a column of numbers
 * @property {number} [most] letters to show until the cell is opened; the CSV has all
 * @property {string} [savedTitle] for the CSV, where the title leans on its neighbour
 * @property {string} [unit] of the bare values, for the CSV's header
 * @property {boolean} [savedOnly] leaves the column to the CSV
 * @property {(row: Row) => string | undefined} [colour] of a swatch before the value
 */

/**
 * @template Row
 * @param {{title: string, file: string, columns: Column<Row>[], rows?: Row[], caption?: string}}
 *   spec
 */
export function table({ title, file, columns, rows = [], caption = "" }) {
  const heading = new Text(title);
  const body = element("tbody");
  const footer = element("p", { class: "caption" });
  const shown = columns.filter((column) => !column.savedOnly);
  const titles = shown.map((column) =>
    element("th", { scope: "col", class: column.format ? "number" : "" }, column.title),
  );
  const head = element("thead", {}, element("tr", {}, ...titles));
  const scroller = box("scroller", element("table", {}, head, body));
  scroller.tabIndex = 0;
  const save = () => download(`${file}.csv`, "text/csv", csv(columns, rows));

  /** @param {Row[]} newRows */
  function show(newRows, newTitle = title) {
    rows = newRows;
    heading.data = newTitle;
    body.replaceChildren(
      ...rows
        .slice(0, MOST_ROWS_SHOWN)
        .map((row) => element("tr", {}, ...shown.map((column) => cell(column, row)))),
    );
    const cut = `These are the first ${MOST_ROWS_SHOWN} rows; the CSV has all ${whole(rows.length)}.`;
    footer.textContent = rows.length > MOST_ROWS_SHOWN ? `${caption} ${cut}` : caption;
  }

  show(rows);
  const made = card(heading, [button("Save CSV", save, "quiet")], scroller, footer);
  made.dataset.table = file;
  return { element: made, show };
}

/**
 * @template Row
 * @param {Column<Row>} column
 * @param {Row} row
 */
function cell({ value, format, colour, most = Infinity }, row) {
  const content = value(row) ?? "";
  const text = typeof content === "number" && format ? format(content) : String(content);
  const brief = shortened(text, most);
  const made = element(
    "td",
    { class: format ? "number" : "" },
    brief === text
      ? text
      : element("details", {}, element("summary", {}, element("span", {}, brief)), text),
  );
  const shade = colour?.(row);
  if (shade) {
    const swatch = element("span", { class: "swatch" });
    swatch.style.background = shade;
    made.prepend(swatch);
  }
  return made;
}

/**
 * @template Row
 * @param {Column<Row>[]} columns
 * @param {Row[]} rows
 */
function csv(columns, rows) {
  const lines = [
    columns.map(({ title, savedTitle = title, unit }) =>
      inert(unit ? `${savedTitle} (${unit})` : savedTitle),
    ),
    ...rows.map((row) => columns.map((column) => inert(column.value(row)))),
  ];
  return `${d3.csvFormatRows(lines)}\n`;
}

/**
 * A leading quote keeps a spreadsheet from taking text for a formula.
 *
 * @param {unknown} value
 */
function inert(value) {
  if (typeof value !== "string") return String(value ?? "");
  return /^\s*[=+\-@]/.test(value) ? `'${value}` : value;
}
