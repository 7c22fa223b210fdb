// A layout fitted to a box of pixels.

import * as d3 from "d3";
import { head, linkOf, tail } from "../model/network.js";

/** @import {Network, Point} from "../types.js" */
/** @import {Layout} from "./layout.js" */

const BETWEEN_PARALLEL_LINKS = 9;

/**
 * The corners of the box round some points.
 *
 * @param {Point[]} points
 */
export function bounds(points) {
  const [left = 0, right = 0] = d3.extent(points, ([x]) => x);
  const [top = 0, bottom = 0] = d3.extent(points, ([, y]) => y);
  return { left, right, top, bottom };
}

export class Scene {
  /**
   * @param {Network} network
   * @param {Layout} layout
   * @param {{width: number, height: number, margin: Point, zoom?: d3.ZoomTransform, largestRadius?: number}} box
   */
  constructor(
    network,
    layout,
    { width, height, margin, zoom = d3.zoomIdentity, largestRadius = 7 },
  ) {
    const { left, right, top, bottom } = bounds([...layout.points, ...(layout.room ?? [])]);
    const fit = Math.min(
      (width - 2 * margin[0]) / (right - left || 1e-9),
      (height - 2 * margin[1]) / (bottom - top || 1e-9),
    );
    this.network = network;
    this.width = width;
    this.height = height;
    /**
     * From the layout's unit to pixels.
     *
     * @type {(point: Point) => Point}
     */
    this.project = ([x, y]) =>
      zoom.apply([
        width / 2 + (x - (left + right) / 2) * fit,
        height / 2 + (y - (top + bottom) / 2) * fit,
      ]);
    this.points = layout.points.map(this.project);
    this.bows = fanned(network).map((fan, link) => fan + (layout.bow?.(link) ?? 0) * fit * zoom.k);
    /** Of a node. */
    this.radius = Math.max(2.4, Math.min(largestRadius, 0.34 * spacing(this.points)));
  }

  /** @param {number} node */
  shows(node) {
    const [x, y] = this.points[node];
    return x > 0 && x < this.width && y > 0 && y < this.height;
  }

  /** @param {number} way */
  length(way) {
    const [[ax, ay], [bx, by]] = this.#ends(way);
    return Math.hypot(bx - ax, by - ay) || 1e-9;
  }

  /**
   * A point at some share of a way, and so many pixels to the right of it.
   *
   * @param {number} way
   * @param {number} share
   * @returns {Point}
   */
  along(way, share, right = 0) {
    const [[ax, ay], [bx, by]] = this.#ends(way);
    const bow = this.bows[linkOf(way)] * (way % 2 === 0 ? 1 : -1);
    const aside = (right + 4 * share * (1 - share) * bow) / this.length(way);
    return [ax + share * (bx - ax) - aside * (by - ay), ay + share * (by - ay) + aside * (bx - ax)];
  }

  /**
   * A transform to that point, with x along the way.
   *
   * @param {number} way
   * @param {number} share
   */
  placeAt(way, share, right = 0) {
    const [x, y] = this.along(way, share, right);
    const [nextX, nextY] = this.along(way, share + 0.01, right);
    const degrees = (Math.atan2(nextY - y, nextX - x) * 180) / Math.PI;
    return `translate(${x.toFixed(1)} ${y.toFixed(1)})rotate(${degrees.toFixed(1)})`;
  }

  /**
   * SVG path data for a way.
   *
   * @param {number} way
   */
  path(way, right = 0) {
    const [from, middle, to] = [0, 0.5, 1].map((share) => this.along(way, share, right));
    const path = d3.pathRound(1);
    path.moveTo(...from);
    if (this.bows[linkOf(way)] === 0) {
      path.lineTo(...to);
    } else {
      const [x, y] = [0, 1].map((axis) => 2 * middle[axis] - (from[axis] + to[axis]) / 2);
      path.quadraticCurveTo(x, y, ...to);
    }
    return path.toString();
  }

  /** @param {number} way */
  #ends(way) {
    return [this.points[tail(this.network, way)], this.points[head(this.network, way)]];
  }
}

/**
 * How far each link bends so that parallel ones can be told apart.
 *
 * @param {Network} network
 */
function fanned({ links }) {
  const bows = links.map(() => 0);
  const ends = (/** @type {number} */ link) => d3.sort([links[link].a, links[link].b]).join();
  for (const parallel of d3.group(d3.range(links.length), ends).values()) {
    const gap = Math.min(BETWEEN_PARALLEL_LINKS, 40 / parallel.length);
    parallel.forEach((link, at) => {
      bows[link] =
        (at - (parallel.length - 1) / 2) * gap * Math.sign(links[link].b - links[link].a);
    });
  }
  return bows;
}

/**
 * How near its nearest other node is, for the more crowded nodes.
 *
 * @param {Point[]} points
 */
function spacing(points) {
  const tree = d3.quadtree(points);
  const stride = Math.ceil(points.length / 200);
  const gaps = d3.range(0, points.length, stride).map((node) => {
    const [x, y] = points[node];
    const [nearX, nearY] = tree.remove(points[node]).find(x, y) ?? [1e6, 1e6];
    tree.add(points[node]);
    return Math.hypot(nearX - x, nearY - y);
  });
  return d3.quantile(gaps, 0.25) ?? Infinity;
}
