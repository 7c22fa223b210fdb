// Asks the server for work, shows how far it has come, and lets the reader cancel it.

import { button } from "../ui/controls.js";
import { box, byId, element } from "../ui/dom.js";

/** Work that ends sooner than this shows no progress. */
const QUIET_MILLISECONDS = 300;

/** The server sends several lines a second, however long its work takes. */
const MOST_SILENT_SECONDS = 10;

/** The server has ended, or hangs. */
export class NoAnswer extends Error {
  message = "frond is not answering. Is it still running?";
}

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
  const silence = watchdog(MOST_SILENT_SECONDS);
  const either = AbortSignal.any([signal, cancel.signal, silence.signal]);
  try {
    const isFile = body instanceof Blob;
    if (!isFile) silence.restart(); // a file may be long on its way
    const response = await request(`api/${path}`, {
      method: "POST",
      headers: { "Content-Type": isFile ? "application/octet-stream" : "application/json" },
      body: isFile ? body : JSON.stringify(body),
      signal: either,
    });
    let last;
    for await (last of linesOf(response)) {
      silence.restart();
      if (!last.task) continue;
      task.textContent = last.task[0].toUpperCase() + last.task.slice(1);
      if (last.share > 0) bar.value = last.share;
      else bar.removeAttribute("value");
    }
    if (!last?.result) throw last?.error ? new Error(last.error) : new NoAnswer();
    return last.result;
  } catch (error) {
    throw causeOf(error, either);
  } finally {
    silence.stop();
    clearTimeout(timer);
    status.remove();
  }
}

/**
 * Gets JSON from the page's own server.
 *
 * @param {string} path
 * @param {number} seconds how long to wait for it
 * @param {AbortSignal} signal
 */
export async function getJson(path, seconds, signal) {
  const silence = watchdog(seconds);
  const either = AbortSignal.any([signal, silence.signal]);
  try {
    silence.restart();
    return await (await request(path, { signal: either })).json();
  } catch (error) {
    throw causeOf(error, either);
  } finally {
    silence.stop();
  }
}

/**
 * Counts seconds one by one, so that a page that was itself busy does not blame the server.
 *
 * @param {number} seconds
 */
function watchdog(seconds) {
  const alarm = new AbortController();
  let timer = 0;
  const stop = () => clearInterval(timer);
  function restart() {
    let left = seconds;
    stop();
    timer = setInterval(() => --left > 0 || alarm.abort(new NoAnswer()), 1000);
  }
  return { signal: alarm.signal, restart, stop };
}

/**
 * Fetch reports a connection that is refused or broken as a TypeError.
 *
 * @param {unknown} error
 * @param {AbortSignal} signal
 */
function causeOf(error, signal) {
  return signal.aborted ? signal.reason : error instanceof TypeError ? new NoAnswer() : error;
}

/**
 * A refusal becomes an error with its message.
 *
 * @param {string} path
 * @param {RequestInit} options
 */
async function request(path, options) {
  // The page's address may hold a token, which fetch refuses.
  const response = await fetch(`${location.origin}/${path}`, options);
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
