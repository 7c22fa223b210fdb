// What several views need.

import { kept } from "../state.js";
import { labelled, select } from "../ui/controls.js";

/** @import {Context, Routing} from "../types.js" */

/**
 * The routing that a view shows. A live page chooses it in its toolbar, and a report in the view.
 *
 * @param {Context} context
 * @param {() => void} onChange
 * @returns {Promise<{current: () => Routing, controls: Node[]}>}
 */
export async function shownRouting({ get, live }, onChange) {
  const { routing } = await get("plan");
  if (live) return { current: () => routing, controls: [] };
  const routings = (await get("schemes")).routings.filter((each) => each.tables);
  if (routings.length === 0) return { current: () => routing, controls: [] };
  const names = routings.map((each) => each.scheme);
  const usual = names.includes(routing.scheme) ? routing.scheme : names[0];
  const list = kept("scheme", select(names, usual, onChange));
  const current = () => routings[list.selectedIndex];
  return { current, controls: [labelled("Scheme", list)] };
}
