// All that the reader has chosen or typed. It is mirrored in the address, as in
// `#routes?network=ring:8&failed=2,5&node=3`, so a reload, Back and a bookmark all bring it back.
//
// A view keeps nothing of its own from one showing to the next. It reads `state` as it renders, and
// - binds each field, list and checkbox with `kept("traffic.load", control)`;
// - calls `state.set` after a change that it draws itself, or `state.setSoon` during a gesture;
// - calls `state.go` for a change that is a step for Back, which also renders the view afresh.
// The keys that only one view reads start with its id and a dot.

/** @typedef {Record<string, string | number | undefined>} Changes undefined removes a key */

/** Browsers refuse a page that changes its address many times a second. */
const GESTURE_MILLISECONDS = 300;

let view = "";
let values = new URLSearchParams();
let pending = 0;
/** @type {(() => void)[]} */
const listeners = [];

function readAddress() {
  const [, id, query] = /^#?([^?]*)\??(.*)$/.exec(location.hash) ?? [];
  [view, values] = [id, new URLSearchParams(query)];
}

function address() {
  const query = String(values).replace(/%(2C|3A|40)/g, decodeURIComponent);
  return `#${view}${query && `?${query}`}`;
}

function writeAddress() {
  clearTimeout(pending);
  pending = 0;
  if (location.hash !== address()) history.replaceState(null, "", address());
}

/** @param {Changes} changes */
function apply(changes) {
  for (const [key, value] of Object.entries(changes)) {
    if (value === undefined) values.delete(key);
    else values.set(key, String(value));
  }
}

export const state = {
  /** The id of the view that is shown; empty for the first. */
  view: () => view,

  /** @param {string} key */
  get: (key) => values.get(key) ?? undefined,

  /**
   * Undefined too where the address has something else.
   *
   * @param {string} key
   */
  number(key) {
    const number = Number(values.get(key) || NaN);
    return Number.isFinite(number) ? number : undefined;
  },

  /**
   * The items between a value's commas.
   *
   * @param {string} key
   */
  list: (key) => values.get(key)?.split(",").filter(Boolean) ?? [],

  /** @param {Changes} changes */
  set(changes) {
    apply(changes);
    writeAddress();
  },

  /** @param {Changes} changes */
  setSoon(changes) {
    apply(changes);
    pending ||= setTimeout(writeAddress, GESTURE_MILLISECONDS);
  },

  /** @param {Changes} changes */
  go(changes, toView = view) {
    if (pending) writeAddress();
    apply(changes);
    view = toView;
    if (location.hash !== address()) history.pushState(null, "", address());
    listeners.forEach((listener) => listener());
  },

  /** Leaves only the view. */
  clear() {
    state.go(Object.fromEntries([...values.keys()].map((key) => [key, undefined])));
  },

  /** @param {() => void} listener called after `go`, Back, Forward and an edit of the address */
  onMove: (listener) => listeners.push(listener),
};

/**
 * Gives a control the value that is kept under a key, and keeps what the reader makes of it. What
 * the control holds already is its default, which stays out of the address.
 *
 * @template {HTMLInputElement | HTMLSelectElement} Control
 * @param {string} key
 * @param {Control} control
 */
export function kept(key, control) {
  const checkbox = control instanceof HTMLInputElement && control.type === "checkbox" && control;
  const read = () => (checkbox ? String(checkbox.checked) : control.value);
  const usual = read();
  const value = state.get(key) ?? usual;
  if (checkbox) checkbox.checked = value === "true";
  else control.value = value;
  if (control instanceof HTMLSelectElement && control.selectedIndex < 0) control.value = usual;
  const keep = () => state.set({ [key]: read() === usual ? undefined : read() });
  // Capturing, so that the control's own listeners find the state up to date.
  for (const event of ["input", "change"]) control.addEventListener(event, keep, true);
  return control;
}

readAddress();
addEventListener("popstate", () => {
  readAddress();
  listeners.forEach((listener) => listener());
});
