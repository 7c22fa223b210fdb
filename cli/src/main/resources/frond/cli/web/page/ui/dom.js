// Builds elements. Strings always become text, never markup.

/**
 * @template {keyof HTMLElementTagNameMap} K
 * @param {K} tag
 * @param {Record<string, string | number>} [attributes]
 * @param {...(Node | string | undefined | false)} children
 * @returns {HTMLElementTagNameMap[K]}
 */
export function element(tag, attributes = {}, ...children) {
  const made = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, String(value));
  made.append(...children.filter((child) => child !== undefined && child !== false));
  return made;
}

/** @param {string} id one that page.html has */
export function byId(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

/**
 * @param {string} classes
 * @param {...(Node | string | undefined | false)} children
 */
export function box(classes, ...children) {
  return element("div", { class: classes }, ...children);
}

/**
 * @param {Node | string} title
 * @param {Node[]} actions
 * @param {...(Node | undefined)} content
 */
export function card(title, actions, ...content) {
  const heading = box("heading", element("h2", {}, title), ...actions);
  return element("section", { class: "card" }, heading, ...content);
}

/** @param {(string | undefined)[]} texts */
export function notes(texts) {
  return texts.filter(Boolean).map((text) => element("p", { class: "note" }, text));
}

/** @param {unknown} error */
export function problem(error) {
  const text = error instanceof Error ? error.message : String(error);
  return element("p", { class: "problem", role: "alert" }, text);
}

/** @typedef {{name: string, value: string, detail?: string, tone?: "good" | "warn" | "bad",
 * wide?: boolean}} Tile */

/** @param {Tile[]} figures */
export function tiles(figures) {
  const tile = (/** @type {Tile} */ { name, value, detail, tone, wide }) =>
    element(
      "div",
      wide ? { class: "wide" } : {},
      element("dt", {}, name),
      element("dd", { class: tone ?? "" }, value),
      element("dd", { class: "detail" }, detail),
    );
  return element("dl", { class: "tiles" }, ...figures.map(tile));
}

/**
 * Hands the reader a file.
 *
 * @param {string} name
 * @param {string} type
 * @param {string} content
 */
export function download(name, type, content) {
  const href = URL.createObjectURL(new Blob([content], { type }));
  element("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
