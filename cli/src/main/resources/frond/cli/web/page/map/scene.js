// A layout fitted to a box of pixels.

import * as d3 from "d3";
import { head, linkOf, tail } from "../model/network.js";
import { bowPast, obstaclesOf, stretchesPast } from "./clearance.js";

/** @import {Network, Point} from "../types.js" */
/** @import {Layout} from "./layout.js" */

const BETWEEN_PARALLEL_LINKS = 9;
/** With more links than this, a map is redrawn too slowly if each keeps clear of the nodes. */
const MOST_LINKS_CLEARED = 3000;
/** How far a link may bend out beyond the outermost nodes. */
const OVERHANG = 20;
const LEAST_RADIUS = 2.4;
const LEAST_HOST_RADIUS = 1.4;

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
  /** @type {{bow: number, obstacles: import("./clearance.js").Obstacle[]}[]} by link */
  #courses = [];
  #fans;
  #ownBow;
  #drawn;
  #bounds;
  #hostRadius = Infinity;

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
    const fits = [
      (width - 2 * margin[0]) / (right - left || 1e-9),
      (height - 2 * margin[1]) / (bottom - top || 1e-9),
    ];
    const fit = Math.min(...fits);
    const [across, down] = layout.rows ? fits : [fit, fit];
    this.network = network;
    this.rows = layout.rows ?? false;
    this.width = width;
    this.height = height;
    /**
     * From the layout's unit to pixels.
     *
     * @type {(point: Point) => Point}
     */
    this.project = ([x, y]) => {
      const unzoomedY = height / 2 + (y - (top + bottom) / 2) * down;
      return [
        zoom.applyX(width / 2 + (x - (left + right) / 2) * across),
        layout.rows ? unzoomedY : zoom.applyY(unzoomedY),
      ];
    };
    this.points = layout.points.map(this.project);
    this.#bounds = bounds(this.points);
    this.#drawn = layout.nodes ?? d3.range(network.nodes.length);
    this.#fans = fanned(network, BETWEEN_PARALLEL_LINKS / (layout.rows ? 2 : 1));
    this.#ownBow = (/** @type {number} */ link) => (layout.bow?.(link) ?? 0) * fit * zoom.k;
    this.tangled = !layout.nodes && network.links.length > MOST_LINKS_CLEARED;
    // A row of hosts is far more crowded than those of the switches, which need not shrink with it.
    const apart = d3.group(this.points, (_, node) => !!(layout.rows && network.nodes[node].host));
    const room = (/** @type {boolean} */ hosts) => 0.34 * spacing(apart.get(hosts) ?? []);
    /** Of a switch. */
    this.radius = Math.max(LEAST_RADIUS, Math.min(largestRadius, room(false)));
    this.#hostRadius = Math.max(LEAST_HOST_RADIUS, 1.25 * room(true));
  }

  /** @param {number} node */
  radiusOf(node) {
    return this.network.nodes[node].host ? Math.min(this.radius, this.#hostRadius) : this.radius;
  }

  /**
   * @param {number} node
   * @param {number} [inset] pixels from the edges
   */
  shows(node, inset = 0) {
    const [x, y] = this.points[node];
    return x > inset && x < this.width - inset && y > inset && y < this.height - inset;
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
    const bow = this.#bow(linkOf(way)) * (way % 2 === 0 ? 1 : -1);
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
   * SVG path data for a way. It breaks off beside a node that it cannot bend round.
   *
   * @param {number} way
   * @param {boolean} [broken] a few ways can ask for that even on a tangled map
   */
  path(way, right = 0, broken = !this.tangled) {
    const link = linkOf(way);
    const [forward, side] = [2 * link, way % 2 === 0 ? right : -right];
    const bow = this.#bow(link);
    const obstacles = broken ? this.#course(link).obstacles : [];
    const path = d3.pathRound(1);
    for (const [start, end] of stretchesPast(obstacles, this.length(way), bow, side)) {
      const [from, middle, to] = [start, (start + end) / 2, end].map((share) =>
        this.along(forward, share, side),
      );
      const [x, y] = [0, 1].map((axis) => 2 * middle[axis] - (from[axis] + to[axis]) / 2);
      path.moveTo(...from);
      if (bow === 0) path.lineTo(...to);
      else path.quadraticCurveTo(x, y, ...to);
    }
    return path.toString();
  }

  /**
   * How far the middle of a link is to the right of the straight line from a to b.
   *
   * @param {number} link
   */
  #bow(link) {
    return this.#fans[link].bow + (this.tangled ? this.#ownBow(link) : this.#course(link).bow);
  }

  /** @param {number} link */
  #course(link) {
    if (!this.#courses[link]) {
      const { a, b } = this.network.links[link];
      const [own, length] = [this.#ownBow(link), this.length(2 * link)];
      const obstacles = obstaclesOf(this, this.#drawn, a, b, Math.abs(own));
      const [[ax, ay], [bx, by]] = this.#ends(2 * link);
      const { left, right, top, bottom } = this.#bounds;
      /** @param {number} bow */
      const fits = (bow) => {
        const x = (ax + bx) / 2 - (bow * (by - ay)) / length;
        const y = (ay + by) / 2 + (bow * (bx - ax)) / length;
        return Math.max(left - x, x - right, top - y, y - bottom) <= OVERHANG;
      };
      const limits = { fan: this.#fans[link].widest, side: Math.sign(b - a), fits };
      // A layout's own bends, and the straight links between rows, are easier to follow all alike.
      const bow = own !== 0 || (this.rows && ay !== by) ? own : bowPast(obstacles, length, limits);
      this.#courses[link] = { bow, obstacles };
    }
    return this.#courses[link];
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
 * @param {number} mostGap
 */
function fanned({ links }, mostGap) {
  const fans = links.map(() => ({ bow: 0, widest: 0 }));
  const ends = (/** @type {number} */ link) => d3.sort([links[link].a, links[link].b]).join();
  for (const parallel of d3.group(d3.range(links.length), ends).values()) {
    const gap = Math.min(mostGap, 40 / parallel.length);
    const widest = ((parallel.length - 1) / 2) * gap;
    parallel.forEach((link, at) => {
      fans[link] = { bow: (at * gap - widest) * Math.sign(links[link].b - links[link].a), widest };
    });
  }
  return fans;
}

/**
 * How near its nearest other node is, for the more crowded nodes.
 *
 * @param {Point[]} points
 */
function spacing(points) {
  const tree = d3.quadtree(points);
  const stride = Math.ceil(points.length / 200) || 1;
  const gaps = d3.range(0, points.length, stride).map((node) => {
    const [x, y] = points[node];
    const [nearX, nearY] = tree.remove(points[node]).find(x, y) ?? [1e6, 1e6];
    tree.add(points[node]);
    return Math.hypot(nearX - x, nearY - y);
  });
  return d3.quantile(gaps, 0.25) ?? Infinity;
}
