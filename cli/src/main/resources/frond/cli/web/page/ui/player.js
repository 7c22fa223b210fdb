// Play, step and scrub through something that has a beginning and an end.

import { state } from "../state.js";
import { button } from "./controls.js";
import { box, element } from "./dom.js";

const RESOLUTION = 1e6;

/**
 * A position runs from 0 to 1.
 *
 * @param {object} spec
 * @param {number[]} spec.stops the positions that a step goes to, ascending
 * @param {number} spec.seconds how long playing takes
 * @param {(position: number) => string} spec.show shows a position, and names it
 * @param {AbortSignal} spec.signal
 * @param {string} [spec.key] under which the state keeps where the reader stopped
 */
export function player({ stops, seconds, show, signal, key }) {
  let position = 1;
  let frame = 0;
  const readout = element("output", { "aria-live": "off" });
  const slider = element("input", { type: "range", max: RESOLUTION, "aria-label": "Position" });
  const toggle = button("Play", () => (frame ? stopAt(position) : play()), "primary");

  /** @param {number} to */
  function seek(to) {
    position = Math.min(1, Math.max(0, to));
    slider.valueAsNumber = Math.round(position * RESOLUTION);
    readout.value = show(position);
    slider.setAttribute("aria-valuetext", readout.value);
  }

  /** @param {number | undefined} at */
  function keep(at) {
    if (key) state.setSoon({ [key]: at });
  }

  /** @param {number} to */
  function stopAt(to) {
    pause();
    seek(to);
    keep(position);
  }

  function pause() {
    cancelAnimationFrame(frame);
    frame = 0;
    toggle.textContent = "Play";
  }

  function play() {
    const start = performance.now() - (position < 1 ? position : 0) * seconds * 1000;
    toggle.textContent = "Pause";
    keep(undefined);
    const advance = () => {
      seek((performance.now() - start) / (seconds * 1000));
      if (position < 1) frame = requestAnimationFrame(advance);
      else pause();
    };
    advance();
  }

  /** @param {number} direction */
  function step(direction) {
    stopAt(
      direction > 0
        ? (stops.find((stop) => stop > position) ?? 1)
        : (stops.findLast((stop) => stop < position) ?? 0),
    );
  }

  slider.addEventListener("input", () => stopAt(slider.valueAsNumber / RESOLUTION));
  slider.addEventListener("keydown", (event) => {
    const direction = { ArrowLeft: -1, ArrowDown: -1, ArrowRight: 1, ArrowUp: 1 }[event.key];
    if (!direction) return;
    event.preventDefault();
    step(direction);
  });
  signal.addEventListener("abort", pause);
  const steps = [button("Back", () => step(-1)), button("Step", () => step(1))];
  return {
    element: box("controls player", toggle, ...steps, slider, readout),
    seek,
    stopAt,
    /**
     * Goes to where the reader stopped. Else it plays from the start, or shows the end to a reader
     * who has asked for less motion.
     */
    start() {
      const stopped = key ? state.number(key) : undefined;
      if (stopped !== undefined) seek(stopped);
      else if (matchMedia("(prefers-reduced-motion: reduce)").matches) seek(1);
      else play();
    },
  };
}
