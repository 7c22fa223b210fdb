// What a live page has open, and the sections that it has fetched for that.

import { job } from "./jobs.js";

/** @import {Choice, Context, Menu, Picks} from "../types.js" */

export class Session {
  /** @type {Map<string, any>} */
  #sections = new Map();
  /** @type {Picks} */
  #picks = {};
  #followsController;
  #onChange;

  /**
   * @param {Menu} menu
   * @param {() => void} onChange
   */
  constructor(menu, onChange) {
    this.menu = menu;
    this.choice = menu.opened;
    this.#followsController = menu.controller;
    this.#onChange = onChange;
  }

  /** @param {Partial<Choice>} part */
  change(part) {
    if (!this.choice) return;
    this.choice = { ...this.choice, ...part };
    this.#sections = new Map([...this.#sections].filter(([name]) => name === "network"));
    this.#onChange();
  }

  /** @param {number} link */
  toggleLink(link) {
    const failed = new Set(this.choice?.failed);
    if (!failed.delete(link)) failed.add(link);
    this.change({ failed: [...failed] });
  }

  /**
   * Opens a file, or a bundled network or a generator by its name.
   *
   * @param {File | string} source
   */
  async open(source) {
    const never = new AbortController().signal;
    this.#adopt(
      await (typeof source === "string"
        ? job("open/built-in", { name: source }, never)
        : this.upload("open/file", source, {}, never)),
    );
    this.#followsController = false;
    this.#onChange();
  }

  /**
   * @param {string} path
   * @param {File} file
   * @param {Record<string, string>} query
   * @param {AbortSignal} signal
   */
  upload(path, file, query, signal) {
    if (file.size > this.menu.mostBytes) {
      const limit = this.menu.mostBytes >> 20;
      throw new Error(`${file.name}: over ${limit} MiB; give it to frond on the command line`);
    }
    return job(`${path}?${new URLSearchParams({ ...query, name: file.name })}`, file, signal);
  }

  /** Turns to the plan that the controller has installed now. */
  followController() {
    this.#followsController = true;
    this.choice = undefined;
    this.#onChange();
  }

  /**
   * Makes sure that a network is open: beside a controller, its latest.
   *
   * @param {AbortSignal} signal
   */
  async refresh(signal) {
    if (!this.#followsController) return;
    const latest = await job("open/installed", {}, signal);
    if (latest.network !== this.choice?.network) this.#adopt(latest);
  }

  /** @param {Choice} choice */
  #adopt(choice) {
    this.choice = choice;
    this.#sections = new Map();
    this.#picks = {};
  }

  /**
   * @param {AbortSignal} signal
   * @returns {Context}
   */
  context(signal) {
    const { menu, choice } = this;
    const sections = this.#sections;
    return {
      signal,
      picks: this.#picks,
      async get(name) {
        if (!sections.has(name))
          sections.set(name, await job(`sections/${name}`, { ...choice }, signal));
        return sections.get(name);
      },
      live: {
        menu,
        choice,
        job: (path, body, own) => job(path, body, AbortSignal.any([signal, own])),
        upload: (path, file, query, own) =>
          this.upload(path, file, query, AbortSignal.any([signal, own])),
        toggleLink: (link) => this.toggleLink(link),
      },
    };
  }
}
