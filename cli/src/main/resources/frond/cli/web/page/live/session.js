// The network and plan that the state names, and what a live page has fetched for them.

import { NO_PICKS, NO_REPLAY, picksIn } from "../picks.js";
import { state } from "../state.js";
import { Cancelled, job } from "./jobs.js";

/** @import {Choice, Context, Live, Menu, Network} from "../types.js" */

const MOST_ANSWERS_KEPT = 12;
const AS_OPENED = {
  scheme: undefined,
  buffers: undefined,
  classes: undefined,
  protect: undefined,
  failed: undefined,
};

export class Session {
  /** @type {Map<string, Choice>} as each network was opened, by its key */
  #opened = new Map();
  /** @type {Map<string, any>} by request, the last used last */
  #answers = new Map();
  #opening = new AbortController();
  /** @type {Choice | undefined} */
  choice;

  /** @param {Menu} menu */
  constructor(menu) {
    this.menu = menu;
    addEventListener("popstate", () => this.#opening.abort());
  }

  /** @param {import("../state.js").Changes} changes to the scheme, buffers or classes */
  change(changes) {
    state.go({ ...changes, ...NO_REPLAY, cancelled: undefined });
  }

  /**
   * Links go by their indexes, so the address must then name the network too.
   *
   * @param {number} link
   */
  toggleLink(link) {
    const failed = new Set(failedLinks());
    if (!failed.delete(link)) failed.add(link);
    this.change({
      network: this.choice?.network,
      link: undefined,
      failed: [...failed].join() || undefined,
    });
  }

  /**
   * Opens a file, or a bundled network or a generator by its name. An earlier open that is still
   * under way is given up.
   *
   * @param {File | string} source
   */
  async open(source) {
    const signal = this.#beginOpening();
    try {
      const opened = await (typeof source === "string"
        ? job("open/built-in", { name: source }, signal)
        : this.#upload("open/file", source, signal));
      signal.throwIfAborted();
      this.#opened.set(opened.network, opened);
      const same = opened.network === state.get("network");
      const afresh = { ...AS_OPENED, ...NO_PICKS, network: opened.network };
      this.change({ ...(same ? {} : afresh), name: undefined });
    } catch (error) {
      if (!signal.aborted && !(error instanceof Cancelled)) throw error;
    }
  }

  /** Turns to the server's own network: its INPUT, or the plan that the controller has now. */
  openOwn() {
    this.#beginOpening();
    this.change({ ...AS_OPENED, network: undefined });
  }

  #beginOpening() {
    this.#opening.abort();
    this.#opening = new AbortController();
    return this.#opening.signal;
  }

  /**
   * @param {string} path
   * @param {File} file
   * @param {AbortSignal} signal
   */
  async #upload(path, file, signal) {
    if (file.size > this.menu.mostBytes) {
      const limit = this.menu.mostBytes >> 20;
      throw new Error(`${file.name}: over ${limit} MiB; give it to frond on the command line`);
    }
    return job(`${path}?${new URLSearchParams({ name: file.name })}`, file, signal);
  }

  /**
   * The same request always has the same answer, so the latest are kept.
   *
   * @param {string} path
   * @param {object} body
   * @param {AbortSignal} signal
   */
  async #ask(path, body, signal) {
    const request = path + JSON.stringify(body);
    const answer = this.#answers.get(request) ?? (await job(path, body, signal));
    this.#answers.delete(request);
    this.#answers.set(request, answer);
    const [oldest] = this.#answers.keys();
    if (this.#answers.size > MOST_ANSWERS_KEPT) this.#answers.delete(oldest);
    return answer;
  }

  /**
   * A section that the reader has cancelled stays so until the plan changes.
   *
   * @param {string} name
   * @param {Choice} choice
   * @param {AbortSignal} signal
   */
  async #section(name, choice, signal) {
    if (state.list("cancelled").includes(name)) throw new Cancelled();
    try {
      return await this.#ask(`sections/${name}`, choice, signal);
    } catch (error) {
      if (error instanceof Cancelled) {
        state.set({ cancelled: [...state.list("cancelled"), name].join() });
      }
      throw error;
    }
  }

  /**
   * @param {AbortSignal} signal
   * @returns {Promise<Choice>}
   */
  async #asOpened(signal) {
    const key = state.get("network");
    if (!key) return this.menu.opened ?? job("open/installed", {}, signal);
    const opened = this.#opened.get(key) ?? (await job("open/again", { network: key }, signal));
    this.#opened.set(key, opened);
    return opened;
  }

  /**
   * Finds the network that the state names.
   *
   * @param {AbortSignal} signal
   * @returns {Promise<Context>}
   */
  async context(signal) {
    this.choice = undefined;
    const opened = await this.#asOpened(signal);
    /** @type {Network} */
    const network = await this.#section("network", opened, signal);
    signal.throwIfAborted();
    const choice = (this.choice = {
      network: opened.network,
      scheme: state.get("scheme") ?? opened.scheme,
      buffers: state.get("buffers") ?? opened.buffers,
      classes: state.get("classes") ?? opened.classes,
      protect: state.get("protect") ?? opened.protect,
      failed: failedLinks(),
    });
    const either = (/** @type {AbortSignal} */ own) => AbortSignal.any([signal, own]);
    /** @type {Live} */
    const live = {
      menu: this.menu,
      choice,
      job: (path, body, own) => this.#ask(path, body, either(own)),
      keepFile: async (file, own) => (await this.#upload("keep", file, either(own))).key,
      toggleLink: (link) => this.toggleLink(link),
    };
    return {
      signal,
      picks: picksIn(network),
      get: async (name, intact) =>
        name === "network"
          ? network
          : this.#section(name, intact ? { ...choice, failed: [] } : choice, signal),
      live,
    };
  }
}

function failedLinks() {
  return [...new Set(state.list("failed").map(Number))];
}
