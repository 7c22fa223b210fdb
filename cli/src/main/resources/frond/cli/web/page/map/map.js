// The network as a figure that zooms, and in which nodes and links can be picked.

import * as d3 from "d3";
import { button } from "../ui/controls.js";
import { figure } from "../ui/figure.js";
import { drawLegend, lineKey } from "../ui/legend.js";
import { moveByKeys } from "./keyboard.js";
import { layoutOf } from "./layout.js";
import { paintLinks, paintNames, paintNodes, paintReaches } from "./paint.js";
import { bounds, Scene } from "./scene.js";

/** @import {Context, Drawing, Network, Point} from "../types.js" */
/** @import {Key} from "../ui/legend.js" */
/** @import {NodeLook} from "./paint.js" */

/** @type {Point} */
const MARGIN = [52, 34];
const TALLEST = 620;
const BADGE_RADIUS = 11;
const MOST_ZOOM = 60;

/**
 * @typedef {object} MapLook
 * @property {(link: number) => string} [linkClass]
 * @property {(layer: Drawing, scene: Scene) => void} [overlay] goes between links and nodes
 * @property {Key[]} [keys]
 * @typedef {NodeLook & MapLook} Look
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
 * @param {(node: number, withShift: boolean) => void} [spec.onNode]
 */
export function networkMap(
  { picks, live },
  { network, look, onNode, focus, caption = "", ...rest },
) {
  const layout = layoutOf(network);
  const failed = [...network.down, ...(live?.choice?.failed ?? [])];
  /** @type {Scene} */
  let scene;
  let frame = 0;
  /** @type {d3.ZoomBehavior<any, any>} */
  const zoom = d3.zoom().scaleExtent([1, MOST_ZOOM]).clickDistance(4);
  // The plain wheel stays the page's, so that scrolling never sticks in a map.
  zoom.filter((event) => (event.type === "wheel" ? event.ctrlKey || event.metaKey : !event.button));

  /**
   * @param {Drawing} svg
   * @param {number} width
   */
  function draw(svg, width) {
    const height = heightFor(layout.points, width);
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
    if (focus) picks.zoom ??= zoomTo(new Scene(network, layout, box), focus);
    svg.property("__zoom", picks.zoom ?? d3.zoomIdentity);
    scene = new Scene(network, layout, { ...box, zoom: picks.zoom });
    const inside = svg.append("svg").attr("width", width).attr("height", height);
    const layer = () => inside.append("g");
    const shown = d3.range(network.nodes.length).filter((node) => scene.shows(node));
    const hasFailed = (/** @type {number} */ link) => failed.includes(link);
    paintLinks(layer(), scene, (link) =>
      hasFailed(link) ? "failed" : (now.linkClass?.(link) ?? ""),
    );
    now.overlay?.(layer(), scene);
    if (live)
      paintReaches(inside, scene, (link) =>
        network.down.includes(link)
          ? "down in this plan"
          : `click to ${hasFailed(link) ? "mend" : "fail"} it`,
      );
    paintNodes(layer(), scene, now, shown);
    paintNames(layer().style("pointer-events", "none"), scene, now, shown);
    keyboard.drawCursor(layer());
    const keys = [
      ...(now.keys ?? []),
      ...(failed.length ? [lineKey("failed", "link failed")] : []),
    ];
    return drawLegend(svg, keys, height + 4, width);
  }

  const zoomBy = (/** @type {number} */ factor) => zoom.scaleBy(made.svg, factor);
  const zoomButtons = [
    button("+", () => zoomBy(1.6), "quiet"),
    button("−", () => zoomBy(1 / 1.6), "quiet"),
  ];
  zoomButtons[0].ariaLabel = "Zoom in";
  zoomButtons[1].ariaLabel = "Zoom out";
  const hint = live ? " Click a link to fail it." : "";
  const made = figure({ ...rest, caption: caption + hint, draw, actions: zoomButtons });
  const keyboard = moveByKeys(made.svg, {
    scene: () => scene,
    start: () => look().picked?.[0] ?? 0,
    zoomBy,
    pick: (node, withShift) => onNode?.(node, withShift),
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
    frame = requestAnimationFrame(() => made.redraw());
  });
  made.svg.on("click", (event) => {
    const [x, y] = d3.pointer(event);
    const away = scene.points.map(([nodeX, nodeY]) => Math.hypot(nodeX - x, nodeY - y));
    const node = d3.minIndex(away);
    const link = /** @type {SVGElement} */ (event.target).dataset.link;
    if (link !== undefined && away[node] > scene.radius + 1) live?.toggleLink(Number(link));
    else if (away[node] < scene.radius + 14) onNode?.(node, event.shiftKey);
  });
  return made;
}

/**
 * Zooms until some nodes take up about half of the map, if they take up much less.
 *
 * @param {Scene} scene
 * @param {number[]} nodes
 */
function zoomTo({ points, width, height }, nodes) {
  const { left, right, top, bottom } = bounds(nodes.map((node) => points[node]));
  const scale = Math.min(
    0.5 / Math.max((right - left) / width, (bottom - top) / height),
    0.5 * Math.sqrt(points.length),
  );
  if (scale < 2) return d3.zoomIdentity;
  const centred = d3.zoomIdentity.translate(width / 2, height / 2).scale(scale);
  return centred.translate(-(left + right) / 2, -(top + bottom) / 2);
}

/**
 * @param {Point[]} points
 * @param {number} width
 */
function heightFor(points, width) {
  const { left, right, top, bottom } = bounds(points);
  const natural =
    ((width - 2 * MARGIN[0]) * (bottom - top)) / (right - left || 1e-9) + 2 * MARGIN[1];
  return Math.round(Math.max(260, Math.min(TALLEST, natural, 340 + 10 * points.length)));
}
