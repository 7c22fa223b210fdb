// The job behind a view's form. A view puts `element` below the form, calls `run` when the form is
// submitted, and calls `resume` as it renders. A job that the reader has cancelled stays so until
// `run`, through a reload and any change of view or plan.

import { state } from "../state.js";
import { box, notes, problem } from "../ui/dom.js";
import { Cancelled } from "./jobs.js";

/** @import {Context} from "../types.js" */

/**
 * @param {Context} context
 * @param {string} id of the view
 * @param {(signal: AbortSignal) => Promise<Node[]>} figures asks for the job, and draws its result;
 *   the signal fires when another takes its place
 */
export function runner(context, id, figures) {
  const key = `${id}.cancelled`;
  const outcome = box("stack");
  let running = new AbortController();
  const sayCancelled = () => outcome.replaceChildren(...notes(["Cancelled."]));

  async function run() {
    running.abort();
    running = new AbortController();
    const signal = AbortSignal.any([running.signal, context.signal]);
    state.set({ [key]: undefined });
    outcome.ariaBusy = "true";
    try {
      const drawn = await figures(signal);
      signal.throwIfAborted();
      outcome.replaceChildren(...drawn);
    } catch (error) {
      if (signal.aborted) return;
      if (error instanceof Cancelled) {
        state.set({ [key]: "true" });
        sayCancelled();
      } else outcome.replaceChildren(problem(error));
    }
    outcome.ariaBusy = "false";
  }

  return { element: outcome, run, resume: () => (state.get(key) ? sayCancelled() : void run()) };
}
