// The names of the style sheet's colours.

const SERIES = 12;
const SCHEMES = ["compact", "shortest", "balanced", "tree", "ils", "bounded"];

export const LOAD_COLOURS = [0, 1, 2, 3, 4].map((step) => `var(--load-${step})`);

/** @param {number} index */
export function seriesColour(index) {
  return `var(--series-${index % SERIES})`;
}

/**
 * A scheme is the same series in every figure.
 *
 * @param {string} scheme
 */
export function seriesOf(scheme) {
  return SCHEMES.includes(scheme) ? SCHEMES.indexOf(scheme) : SCHEMES.length;
}

/** @param {string} scheme */
export function schemeColour(scheme) {
  return seriesColour(seriesOf(scheme));
}
