// What several views need.

import { labelled, select } from "../ui/controls.js";

/** @import {Context, Routing} from "../types.js" */

/**
 * The routing that a view shows. A live page chooses it in its toolbar, and a report in the view.
 *
 * @param {Context} context
 * @param {() => void} onChange
 * @returns {Promise<{current: () => Routing, controls: Node[]}>}
 */
export async function shownRouting({ get, picks, live }, onChange) {
  const { routing } = await get("plan");
  if (live) return { current: () => routing, controls: [] };
  const routings = (await get("schemes")).routings.filter((each) => each.tables);
  const current = () => routings.find((each) => each.scheme === picks.scheme) ?? routings[0];
  picks.scheme ??= routing.scheme;
  if (routings.length === 0) return { current: () => routing, controls: [] };
  const list = select(
    routings.map((each) => each.scheme),
    current().scheme,
    (scheme) => {
      picks.scheme = scheme;
      onChange();
    },
  );
  return { current, controls: [labelled("Scheme", list)] };
}
