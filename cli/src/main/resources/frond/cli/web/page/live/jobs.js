// Asks the server for work, shows how far it has come, and lets the reader cancel it.

import { button } from "../ui/controls.js";
import { box, byId, element } from "../ui/dom.js";

/** Work that ends sooner than this shows no progress. */
const QUIET_MILLISECONDS = 300;

/** The reader has pressed Cancel. */
export class Cancelled extends Error {
  message = "Cancelled.";
}

/**
 * The answer comes as lines of JSON: progress, and last a result or an error. Hanging up cancels.
 *
 * @param {string} path under `api/`
 * @param {object | Blob} body
 * @param {AbortSignal} signal
 */
export async function job(path, body, signal) {
  const cancel = new AbortController();
  const task = element("span", {}, "Working");
  const bar = element("progress", { "aria-label": "Progress" });
  const stop = button("Cancel", () => cancel.abort(new Cancelled()));
  const status = box("job", task, bar, stop);
  const timer = setTimeout(() => byId("status").append(status), QUIET_MILLISECONDS);
  const either = AbortSignal.any([signal, cancel.signal]);
  try {
    const isFile = body instanceof Blob;
    const response = await request(`api/${path}`, {
      method: "POST",
      headers: { "Content-Type": isFile ? "application/octet-stream" : "application/json" },
      body: isFile ? body : JSON.stringify(body),
      signal: either,
    });
    let last;
    for await (last of linesOf(response)) {
      if (!last.task) continue;
      task.textContent = last.task[0].toUpperCase() + last.task.slice(1);
      if (last.share > 0) bar.value = last.share;
      else bar.removeAttribute("value");
    }
    if (!last?.result) throw new Error(last?.error ?? "frond stopped before it had an answer.");
    return last.result;
  } catch (error) {
    throw either.aborted ? either.reason : error;
  } finally {
    clearTimeout(timer);
    status.remove();
  }
}

/**
 * Fetches from the page's own server; a refusal becomes an error with its message.
 *
 * @param {string} path
 * @param {RequestInit} options
 */
export async function request(path, options) {
  // The page's address may hold a token, which fetch refuses.
  const response = await fetch(`${location.origin}/${path}`, options).catch(() => {
    throw new Error("frond does not answer. Is it still running?");
  });
  if (!response.ok) throw new Error((await response.json()).message);
  return response;
}

/** @param {Response} response */
async function* linesOf(response) {
  const reader = response.body?.pipeThrough(new TextDecoderStream()).getReader();
  let rest = "";
  for (let read; reader && !(read = await reader.read()).done;) {
    const lines = read.value.split("\n");
    lines[0] = rest + lines[0];
    rest = lines.pop() ?? "";
    yield* lines.map((line) => JSON.parse(line));
  }
}
