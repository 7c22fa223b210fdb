// The names of the style sheet's colours.

export const SERIES = 12;
/** For all that is left when the series have run out. */
export const OTHER_COLOUR = "var(--wire)";
const SCHEMES = new Map(
  Object.entries({
    compact: 0,
    shortest: 1,
    balanced: 2,
    tree: 3,
    ils: 4,
    bounded: 5,
    ecmp: 8,
    updown: 9,
    plan: 10,
  }),
);
const OTHER_TABLES = 6;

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
  return SCHEMES.get(scheme) ?? OTHER_TABLES;
}

/** @param {string} scheme */
export function schemeColour(scheme) {
  return seriesColour(seriesOf(scheme));
}
