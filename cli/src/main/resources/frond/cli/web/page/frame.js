// The tabs, the theme, and the showing of one view at a time.

import { state } from "./state.js";
import { button } from "./ui/controls.js";
import { box, byId, problem } from "./ui/dom.js";
import { qualified } from "./ui/verdict.js";

/** @import {Context, Qualified, View} from "./types.js" */

/** @param {string} name of what the page shows */
export function setTitle(name) {
  byId("title").textContent = name;
  document.title = `${name} – frond`;
}

/** The theme is the system's until the reader turns it. */
export function offerTheme() {
  const toggle = byId("theme");
  function showTheme() {
    const theme = ["dark", "light"].find((each) => each === state.get("theme"));
    const dark = theme ? theme === "dark" : matchMedia("(prefers-color-scheme: dark)").matches;
    toggle.ariaPressed = String(dark);
    document.documentElement.style.colorScheme = theme ?? "";
  }
  toggle.addEventListener("click", () => {
    state.set({ theme: toggle.ariaPressed === "true" ? "light" : "dark" });
    showTheme();
  });
  state.onMove(showTheme);
  showTheme();
}

/**
 * Shows the view that the state names, now and whenever that changes.
 *
 * @param {View[]} views
 * @param {(view: View, signal: AbortSignal) => Promise<Context>} contextFor
 */
export function showViews(views, contextFor) {
  const panel = byId("view");
  const tabs = views.map((view) => tabFor(view));
  let showing = new AbortController();

  async function show() {
    showing.abort();
    const { signal } = (showing = new AbortController());
    const view = views.find(({ id }) => id === state.view()) ?? views[0];
    tabs.forEach((tab, at) => {
      tab.ariaSelected = String(views[at] === view);
      tab.tabIndex = views[at] === view ? 0 : -1;
    });
    panel.ariaBusy = "true";
    const content = await contextFor(view, signal)
      .then((context) => render(view, context))
      .catch((error) => [
        problem(error),
        box("controls", button("Try again", tryAgain), button("Start afresh", state.clear)),
      ]);
    if (signal.aborted) return;
    const height = panel.offsetHeight;
    panel.style.minHeight = `${height}px`; // keeps the scroll position until figures are drawn
    panel.replaceChildren(...content);
    await frames(3);
    if (signal.aborted) return;
    panel.style.minHeight = "";
    panel.dataset.view = view.id;
    panel.setAttribute("aria-labelledby", `tab-${view.id}`);
    panel.ariaBusy = "false";
  }

  byId("tabs").append(...tabs);
  byId("tabs").addEventListener("keydown", (event) => {
    const at = tabs.findIndex((tab) => tab === event.target);
    const to = { ArrowLeft: at - 1, ArrowRight: at + 1, Home: 0, End: -1 }[event.key];
    if (to === undefined) return;
    event.preventDefault();
    const next = tabs[(to + tabs.length) % tabs.length];
    next.focus();
    next.click();
  });
  state.onMove(show);
  show();
}

function tryAgain() {
  state.go({ cancelled: undefined });
}

/**
 * A view, between the warnings and the notes of every section that it has asked for.
 *
 * @param {View} view
 * @param {Context} context
 */
async function render(view, context) {
  /** @type {Qualified[]} */
  const records = [];
  const figures = await view.render({
    ...context,
    async get(name, intact) {
      const section = await context.get(name, intact);
      if (!Array.isArray(section)) records.push(/** @type {Qualified} */ (section));
      return section;
    },
  });
  return qualified(records, ...figures);
}

/** @param {View} view */
function tabFor({ id, title }) {
  const tab = button(title, () => state.go({}, id));
  tab.setAttribute("aria-controls", "view");
  return Object.assign(tab, { id: `tab-${id}`, role: "tab" });
}

/** @param {number} count */
async function frames(count) {
  for (let frame = 0; frame < count; frame++) await new Promise(requestAnimationFrame);
}
