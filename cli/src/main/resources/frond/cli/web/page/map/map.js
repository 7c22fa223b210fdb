// The network as a figure that zooms, and in which nodes and links can be picked.

import * as d3 from "d3";
import { cutOff, nodeTitle } from "../model/network.js";
import { button } from "../ui/controls.js";
import { figure } from "../ui/figure.js";
import { count } from "../ui/format.js";
import { drawLegend } from "../ui/legend.js";
import { moveByKeys } from "./keyboard.js";
import { layoutOf } from "./layout.js";
import { paintNames } from "./names.js";
import {
  crossKey,
  FAILED_KEY,
  NODE_REACH,
  paintBars,
  paintLinks,
  paintNodes,
  paintReaches,
} from "./paint.js";
import { bounds, Scene } from "./scene.js";

/** @import {Context, Drawing, Network, Point} from "../types.js" */
/** @import {Key} from "../ui/legend.js" */
/** @import {Box} from "./names.js" */
/** @import {NodeLook} from "./paint.js" */

/** @type {Point} */
const MARGIN = [52, 34];
const TALLEST = 620;
const BADGE_RADIUS = 11;
const MOST_ZOOM = 60;
/** Nodes smaller than this are too crowded to be told apart. */
const CROWDED_RADIUS = 4;
/** A node nearer than this to the map's edge has no room for its ring and its name. */
const EDGE = 16;

/**
 * @typedef {object} MapLook
 * @property {(link: number) => string} [linkClass]
 * @property {(layer: Drawing, scene: Scene) => void} [overlay] goes between links and nodes
 * @property {(layer: Drawing, scene: Scene) => Box[]} [marks] go over the nodes; names avoid the boxes
 * @property {Key[]} [keys]
 * @property {number} [origin] nodes are cut off from this one; by default, from the largest part
 * @property {number[]} [subject] what to bring into view when other nodes are picked than before
 * @typedef {NodeLook & MapLook} Look
 *
 * @typedef {{failed: number[], toggle?: (link: number) => void}} Failures
 */

/**
 * @param {Pick<Context, "picks" | "live">} context on a live page, a click fails a link
 * @param {object} spec
 * @param {Network} spec.network
 * @param {string} spec.title
 * @param {string} spec.file
 * @param {() => Look} spec.look
 * @param {string} [spec.caption]
 * @param {Node} [spec.controls]
 * @param {number[]} [spec.focus] nodes to zoom in on at first
 * @param {Failures} [spec.failures] in place of the live page's
 * @param {() => void} [spec.onZoom]
 * @param {(node: number, withShift: boolean) => void} [spec.onNode]
 */
export function networkMap(
  { picks, live },
  { network, look, onNode, onZoom, focus, failures, caption = "", ...rest },
) {
  const layout = layoutOf(network);
  const { failed, toggle } = failures ?? {
    failed: live?.choice?.failed ?? [],
    toggle: live?.toggleLink,
  };
  const down = new Set([...network.down, ...failed]);
  /** @type {Scene} */
  let scene;
  let frame = 0;
  /** @type {string | undefined} the picked nodes that the reader has been shown */
  let seen;
  let pickedHere = false;
  /** @type {d3.ZoomBehavior<any, any>} */
  const zoom = d3.zoom().scaleExtent([1, MOST_ZOOM]).clickDistance(4);
  // The plain wheel stays the page's, so that scrolling never sticks in a map.
  zoom.filter((event) => (event.type === "wheel" ? event.ctrlKey || event.metaKey : !event.button));

  /**
   * @param {Drawing} svg
   * @param {number} width
   */
  function draw(svg, width) {
    const height = heightFor(layout, width);
    zoom
      .extent([
        [0, 0],
        [width, height],
      ])
      .translateExtent([
        [0, 0],
        [width, height],
      ]);
    const now = look();
    const box = { width, height, margin: MARGIN, largestRadius: now.badge && BADGE_RADIUS };
    const whole = () => new Scene(network, layout, box);
    if (focus) picks.zoom ??= zoomTo(whole(), focus);
    scene = new Scene(network, layout, { ...box, zoom: picks.zoom });
    const subject = now.subject ?? now.picked ?? [];
    const isNew = seen === undefined ? now.subject && !picks.zoom : seen !== String(now.picked);
    if (isNew && !pickedHere && subject.length > 0 && !isPlain(scene, subject)) {
      picks.zoom = zoomTo(whole(), subject);
      scene = new Scene(network, layout, { ...box, zoom: picks.zoom });
    }
    seen = String(now.picked);
    svg.property("__zoom", picks.zoom ?? d3.zoomIdentity);
    const inside = svg.append("svg").attr("width", width).attr("height", height);
    const layer = () => inside.append("g");
    const shown = d3.range(network.nodes.length).filter((node) => scene.shows(node));
    const cut = cutOff(network, failed, now.origin);
    const nodes = {
      ...now,
      crossed: (/** @type {number} */ node) => cut.has(node) || !!now.crossed?.(node),
      named: [...failed.flatMap(endsOf), ...(now.named ?? []), ...cut],
    };
    paintLinks(
      layer(),
      scene,
      (link) => now.linkClass?.(link) ?? "",
      d3.difference(network.links.keys(), down),
    );
    now.overlay?.(layer(), scene);
    paintLinks(layer(), scene, () => "failed", down);
    if (toggle) paintReaches(inside, scene, tip);
    paintNodes(layer(), scene, nodes, shown);
    const words = layer().style("pointer-events", "none");
    const avoid = [...paintBars(words, scene, down), ...(now.marks?.(words, scene) ?? [])];
    paintNames(words, scene, { ...nodes, avoid }, shown);
    keyboard.drawCursor(layer());
    const from = now.origin === undefined ? "the rest" : nodeTitle(network, now.origin);
    const keys = [
      ...(now.keys ?? []),
      ...(down.size > 0 ? [FAILED_KEY] : []),
      ...(cut.size > 0 ? [crossKey(`${count(cut.size, "node")} cut off from ${from}`)] : []),
    ];
    return drawLegend(svg, keys, height + 4, width);
  }

  /** @param {number} link */
  function endsOf(link) {
    return [network.links[link].a, network.links[link].b];
  }

  /** @param {number} link */
  function tip(link) {
    if (network.down.includes(link)) return "down in this plan";
    return `click to ${down.has(link) ? "mend" : "fail"} it`;
  }

  /**
   * What is picked on the map is in view already, so the map stays where it is.
   *
   * @param {number} node
   * @param {boolean} withShift
   */
  function pick(node, withShift) {
    pickedHere = true;
    onNode?.(node, withShift);
    pickedHere = false;
  }

  const zoomBy = (/** @type {number} */ factor) => zoom.scaleBy(made.svg, factor);
  const zoomButtons = [
    button("+", () => zoomBy(1.6), "quiet"),
    button("−", () => zoomBy(1 / 1.6), "quiet"),
    button("Whole", () => zoom.transform(made.svg, d3.zoomIdentity), "quiet"),
  ];
  zoomButtons[0].ariaLabel = "Zoom in";
  zoomButtons[1].ariaLabel = "Zoom out";
  const hint = toggle ? " Click a link to fail it." : "";
  const made = figure({ ...rest, caption: caption + hint, draw, actions: zoomButtons });
  const keyboard = moveByKeys(made.svg, {
    scene: () => scene,
    start: () => look().picked?.[0] ?? 0,
    zoomBy,
    pick,
    reveal(node) {
      const [x, y] = (picks.zoom ?? d3.zoomIdentity).invert(scene.points[node]);
      if (!scene.shows(node)) zoom.translateTo(made.svg, x, y);
      made.redraw();
    },
  });

  made.svg.classed("map", true).call(zoom).on("dblclick.zoom", null);

  zoom.on("zoom", (event) => {
    picks.zoom = event.transform;
    cancelAnimationFrame(frame);
    frame = requestAnimationFrame(() => {
      made.redraw();
      onZoom?.();
    });
  });
  made.svg.on("click", (event) => {
    const [x, y] = d3.pointer(event);
    const away = scene.points.map(
      ([nodeX, nodeY], node) => Math.hypot(nodeX - x, nodeY - y) - scene.radiusOf(node),
    );
    const node = d3.minIndex(away);
    const link = /** @type {SVGElement} */ (event.target).dataset.link;
    if (link === undefined || away[node] <= NODE_REACH) {
      if (away[node] < 2 * NODE_REACH) pick(node, event.shiftKey);
    } else if (!network.down.includes(Number(link))) {
      toggle?.(Number(link));
    }
  });
  return made;
}

/**
 * Whether some nodes are all in sight, and either large enough or far enough apart to be found.
 *
 * @param {Scene} scene
 * @param {number[]} nodes
 */
function isPlain(scene, nodes) {
  const isClear = scene.radius >= CROWDED_RADIUS || shareOfMap(scene, nodes) > 0.4;
  return isClear && nodes.every((node) => scene.shows(node, EDGE));
}

/**
 * @param {Scene} scene
 * @param {number[]} nodes
 */
function shareOfMap({ points, width, height }, nodes) {
  const { left, right, top, bottom } = bounds(nodes.map((node) => points[node]));
  return Math.max((right - left) / width, (bottom - top) / height);
}

/**
 * Zooms until some nodes take up most of the map, if they take up much less.
 *
 * @param {Scene} scene of the whole network
 * @param {number[]} nodes
 */
function zoomTo(scene, nodes) {
  const { points, width, height } = scene;
  const { left, right, top, bottom } = bounds(nodes.map((node) => points[node]));
  const scale = Math.min(0.7 / shareOfMap(scene, nodes), 0.22 * Math.sqrt(points.length));
  if (scale < 1.5) return d3.zoomIdentity;
  /** @type {(middle: number, size: number) => number} */
  const shift = (middle, size) =>
    Math.max(size * (1 - scale), Math.min(0, size / 2 - scale * middle));
  return d3.zoomIdentity
    .translate(shift((left + right) / 2, width), shift((top + bottom) / 2, height))
    .scale(scale);
}

/**
 * @param {import("./layout.js").Layout} layout
 * @param {number} width
 */
function heightFor({ points, rows }, width) {
  const { left, right, top, bottom } = bounds(points);
  const natural =
    ((width - 2 * MARGIN[0]) * (bottom - top)) / (right - left || 1e-9) + 2 * MARGIN[1];
  const least = rows ? 380 : 260;
  return Math.round(Math.max(least, Math.min(TALLEST, natural, 340 + 10 * points.length)));
}
